suites += {
  'learn': files('../play/invent.c', '../play/stroll.c', 'actions_test.c', 'batch_test.c', 'planes_test.c'),
}
