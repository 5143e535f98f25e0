sources += files(
  'edit.c',
  'hash.c',
  'history.c',
  'hook.c',
  'legal.c',
  'moves.c',
  'outcome.c',
  'perft.c',
  'position.c',
  'reference.c',
  'test.c',
  'watch.c',
)
