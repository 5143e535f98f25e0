suites += {
  'board': files(
    'boards.c',
    'builder_test.c',
    'commands_test.c',
    'define_test.c',
    'graphml_test.c',
    'layout_test.c',
    'lines_test.c',
    'link_test.c',
    'mesh_test.c',
    'resolve_test.c',
    'shape_test.c',
  ),
}
