compare = executable(
  'compare',
  files('compare.c', 'peer.c', 'problems.c', 'process.c', 'work.c'),
  c_args: strict + [
    '-DBOARDGRAPH="@0@"'.format(boardgraph.full_path()),
    '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
  ],
  dependencies: [static_dep, math],
)
benchmark('compare', compare, depends: boardgraph, timeout: 0, verbose: true)
