sources += files('effects.c', 'game.c', 'query.c', 'rule.c', 'walk.c')
