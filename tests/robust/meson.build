# `faults` is a program of its own because it replaces malloc.
suites += {
  'robust': files('host_test.c', 'limits_test.c', 'locale_test.c', 'sandbox_test.c', 'typing_test.c'),
  'faults': files('allocator.c', 'faults_test.c', 'steady_test.c'),
}

test('threads', executable('threads', 'threads.c', dependencies: internal_dep), timeout: 600)
