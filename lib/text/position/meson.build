sources += files(
  'counters.c',
  'fallen.c',
  'fen.c',
  'fields.c',
  'list.c',
  'position.c',
  'rights.c',
  'write.c',
)
