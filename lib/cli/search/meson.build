cli_sources += files('best.c', 'match.c', 'opponent.c', 'solve.c', 'thinking.c')
cli_sources += files('uci/go.c', 'uci/input.c', 'uci/uci.c', 'uci/variants.c')
commands += ['solve', 'best', 'match', 'uci']
