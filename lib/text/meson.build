sources += files('file.c', 'scan.c', 'source.c')

subdir('board')
subdir('betza')
subdir('piece')
subdir('game')
subdir('move')
subdir('position')
