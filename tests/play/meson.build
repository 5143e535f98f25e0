suites += {'play': files('agree_test.c', 'api_test.c', 'hook_test.c', 'invent.c', 'invent_test.c', 'queries_test.c', 'sets_test.c', 'state_test.c', 'stroll.c')}
