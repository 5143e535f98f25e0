igraph = dependency('igraph', version: '>=0.10', include_type: 'system')
dependencies += igraph

sources += files(
  'analysis.c',
  'atlas.c',
  'board.c',
  'builder.c',
  'chart.c',
  'finish.c',
  'graph.c',
  'lattice.c',
  'layers.c',
  'layout.c',
  'link.c',
  'names.c',
  'net.c',
  'network.c',
  'patch.c',
  'query.c',
  'resolve.c',
  'survey.c',
  'symmetry.c',
  'topology.c',
)
