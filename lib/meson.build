public_headers = include_directories('include')
all_headers = include_directories('.', 'include')

subdir('base')
subdir('board')
subdir('rules')
subdir('play')
subdir('compile')
subdir('text')
subdir('import')
subdir('study')
subdir('search')
subdir('learn')
subdir('draw')

sources += custom_target(
  output: 'builtins.c',
  depfile: 'builtins.d',
  command: [find_program('../topologies/embed.sh'), '@OUTPUT@', '@DEPFILE@'],
)

static = static_library(
  'boardgraph-internal',
  sources,
  c_args: strict + ['-DVERSION="@0@"'.format(meson.project_version())],
  dependencies: dependencies,
  gnu_symbol_visibility: 'hidden',
  include_directories: all_headers,
  link_whole: builds_per_cpu,
  pic: true,
)

# What other programs see: a shared library that exports the public names alone.
if not get_option('python')
  exports = '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map'
  shared = shared_library(
    'boardgraph',
    dependencies: dependencies,
    install: true,
    link_args: cc.get_supported_link_arguments(exports),
    link_depends: 'exports.map',
    link_whole: static,
    version: meson.project_version(),
  )
  subdir('package')
endif

# The program has the same header but carries the library in itself. The tests see everything.
static_dep = declare_dependency(link_with: static, include_directories: public_headers)
internal_dep = declare_dependency(
  link_with: static,
  include_directories: all_headers,
  dependencies: dependencies,
)

python_path = 'python3'
if get_option('python') or (get_option('tool') and not meson.is_subproject() and not meson.is_cross_build())
  subdir('python')
endif
