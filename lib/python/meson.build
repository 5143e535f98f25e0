# With -Dpython=true this is all that is installed. Otherwise it is a target that can be asked for,
# `python`, after which this folder of the build can be put on PYTHONPATH.
is_wheel = get_option('python')
python = import('python').find_installation(required: is_wheel)
python_dep = python.found() ? python.dependency(required: is_wheel) : dependency('', required: false)
if python_dep.found() and cc.has_header('Python.h', dependencies: python_dep, required: is_wheel)
  python_path = python.full_path()
  subdir('boardgraph')
endif
