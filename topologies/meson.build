sources += files('cube.c', 'hex.c', 'rectangle.c', 'registry.c', 'tiling.c', 'triangle.c')
