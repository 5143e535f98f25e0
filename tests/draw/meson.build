suites += {'draw': files('bare_test.c', 'draw_test.c', 'elements.c', 'forms_test.c', 'look_test.c', 'play_test.c', 'show_test.c')}
