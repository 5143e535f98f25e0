sources += files('fallen.c', 'fen.c', 'fields.c', 'list.c', 'position.c', 'rights.c', 'write.c')
