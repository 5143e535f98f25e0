sources += files('buffer.c', 'error.c', 'memory.c', 'sandbox.c', 'utf8.c', 'version.c')
