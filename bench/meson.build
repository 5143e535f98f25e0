compare = executable(
  'compare',
  files('compare.c', 'peer.c', 'play.c', 'problems.c', 'process.c', 'python.c', 'variants.c', 'web.c', 'work.c'),
  c_args: strict + [
    '-DBOARDGRAPH="@0@"'.format(boardgraph.full_path()),
    '-DPYTHON="@0@"'.format(python_path),
    '-DPYTHON_PACKAGE="@0@"'.format(meson.project_build_root() / 'lib/python'),
    '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
  ],
  dependencies: [static_dep, math, cc.find_library('dl', required: false)],
)
benchmark('compare', compare, depends: boardgraph, timeout: 0, verbose: true)
