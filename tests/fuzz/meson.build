fuzz_targets = files('play.c', 'study.c', 'targets.c')
suites += {'fuzz': fuzz_targets + files('boards_test.c', 'replay_test.c')}

# Built only by run.sh, which sets up clang and the sanitizers.
executable(
  'fuzz',
  fuzz_targets + files('main.c'),
  build_by_default: false,
  dependencies: internal_dep,
  link_args: '-fsanitize=fuzzer',
)
