suites += {
  'cli': files('bench_test.c', 'frame_test.c', 'game_test.c', 'output_test.c', 'verify_test.c', 'warnings_test.c'),
  'docs': files('docs_test.c', 'examples_test.c'),
}
