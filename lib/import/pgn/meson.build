sources += files('games.c', 'lex.c', 'read.c', 'write.c')
