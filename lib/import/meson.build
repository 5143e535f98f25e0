subdir('diagram')
subdir('pgn')
