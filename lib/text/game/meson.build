sources += files('amendment.c', 'figure.c', 'game.c', 'load.c', 'look.c', 'mistakes.c', 'names.c', 'outline.c', 'piece.c', 'result.c', 'rule.c', 'start.c', 'test.c', 'warnings.c', 'zone.c')
