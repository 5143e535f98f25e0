suites += {
  'games': files(
    'boards_test.c',
    'cases.c',
    'conditions_test.c',
    'endings_test.c',
    'history_test.c',
    'faults_test.c',
    'fen_test.c',
    'phrasing_test.c',
    'refusals_test.c',
    'rules_test.c',
    'sets_test.c',
    'stages_test.c',
    'suites_test.c',
    'turns_test.c',
    'variants_test.c',
  ),
}
