cli_sources += files('check.c', 'counting.c', 'list.c', 'moves.c', 'perft.c', 'record.c', 'replay.c', 'suite.c', 'verify.c')
commands += ['list', 'check', 'moves', 'perft', 'verify', 'record', 'replay']
