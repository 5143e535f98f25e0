sources += files('export.c', 'lines.c', 'links.c', 'load.c', 'naming.c', 'read.c', 'seams.c')
