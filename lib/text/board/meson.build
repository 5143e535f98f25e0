dependencies += dependency('expat')

sources += files('export.c', 'graphml.c', 'lines.c', 'links.c', 'load.c', 'naming.c', 'read.c', 'seams.c', 'xml.c')
