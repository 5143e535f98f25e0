igraph = dependency('igraph', version: '>=0.10', include_type: 'system', required: get_option('igraph'))
if igraph.found()
  dependencies += igraph
  outside_libraries += {'igraph': igraph}
  sources += files('igraph/arrange.c', 'igraph/gate.c', 'igraph/graph.c', 'igraph/network.c', 'igraph/symmetry.c')
else
  sources += files('igraph/absent.c')
endif

sources += files(
  'analysis.c',
  'atlas.c',
  'board.c',
  'builder.c',
  'chart.c',
  'finish.c',
  'geometry.c',
  'lattice.c',
  'layers.c',
  'layout.c',
  'levels.c',
  'lines.c',
  'link.c',
  'measure.c',
  'mesh/build.c',
  'mesh/flat.c',
  'mesh/mesh.c',
  'mesh/orient.c',
  'mesh/ports.c',
  'mesh/unfold.c',
  'names.c',
  'net.c',
  'outlines.c',
  'patch.c',
  'ports.c',
  'query.c',
  'resolve.c',
  'shape.c',
  'skeleton.c',
  'span.c',
  'survey.c',
  'topology.c',
)
