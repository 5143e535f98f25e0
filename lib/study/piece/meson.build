sources += files('cases.c', 'difference.c', 'equiv.c', 'moves.c', 'reach.c', 'values.c')
