sources += files('cells.c', 'find.c', 'fit.c', 'name.c', 'notation.c', 'play.c', 'played.c', 'refuse.c', 'shape.c')
