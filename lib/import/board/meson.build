expat = dependency('expat', required: get_option('expat'))
if expat.found()
  dependencies += expat
  outside_libraries += {'expat': expat}
endif

sources += files('document.c', 'edges.c', 'graph.c', 'graphml.c', 'import.c', 'lattice.c', 'mesh.c', 'skeleton.c')
sources += files(expat.found() ? 'xml.c' : 'xml_absent.c')
