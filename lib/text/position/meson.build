sources += files('fallen.c', 'fen.c', 'list.c', 'move.c', 'position.c', 'rights.c')
