dependencies += dependency('expat')

sources += files('edges.c', 'graph.c', 'graphml.c', 'import.c', 'lattice.c', 'mesh.c', 'skeleton.c', 'xml.c')
