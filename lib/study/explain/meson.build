sources += files('attempt.c', 'kind.c', 'move.c', 'report.c', 'stages.c', 'trace.c', 'wish.c', 'words.c')
