suites += {'release': files('names_test.c', 'saved_test.c')}
