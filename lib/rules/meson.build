sources += files(
  'compose.c',
  'effects.c',
  'formula.c',
  'game.c',
  'look.c',
  'pipeline.c',
  'query.c',
  'recall.c',
  'redirect.c',
  'rule.c',
  'walk.c',
  'words.c',
)
