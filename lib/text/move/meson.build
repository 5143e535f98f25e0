sources += files(
  'cells.c',
  'find.c',
  'fit.c',
  'name.c',
  'notation.c',
  'parts.c',
  'play.c',
  'played.c',
  'refuse.c',
  'shape.c',
  'stages.c',
  'text.c',
)
