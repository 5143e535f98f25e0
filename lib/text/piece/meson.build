sources += files('load.c')
