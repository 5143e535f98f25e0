suites += {
  'texts': files(
    'commands_test.c',
    'dialect_test.c',
    'fields_test.c',
    'ini_test.c',
    'pgn_test.c',
    'san_test.c',
    'texts.c',
    '../play/invent.c',
    '../play/stroll.c',
  ),
}
