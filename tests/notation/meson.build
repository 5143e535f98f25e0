suites += {
  'notation': files(
    'betza_test.c',
    'diagram_test.c',
    'equiv_test.c',
    'explain_test.c',
    'reach.c',
    'rivals.c',
    'settings_test.c',
    'special_test.c',
    'trace_test.c',
    '../play/invent.c',
    '../play/stroll.c',
  ),
}
