sources += files('amend.c', 'cases.c', 'difference.c', 'equiv.c', 'moves.c', 'reach.c', 'scene.c', 'values.c')
