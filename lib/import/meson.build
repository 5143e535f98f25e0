subdir('board')
subdir('diagram')
subdir('pgn')
