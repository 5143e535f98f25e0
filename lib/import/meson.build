sources += files('import.c')

subdir('board')
subdir('diagram')
subdir('ini')
subdir('pgn')
