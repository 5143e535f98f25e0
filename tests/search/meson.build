suites += {
  'search': files('match_test.c', 'open.c', 'player_test.c', 'solve_test.c', 'uci_test.c'),
}
