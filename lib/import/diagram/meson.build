sources += files('diagram.c', 'items.c', 'page.c', 'settings.c', 'setup.c', 'types.c', 'write.c')
