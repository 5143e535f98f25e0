bridge = static_library(
  'bridge',
  files('game.c', 'position.c', 'search.c'),
  c_args: strict,
  include_directories: public_headers,
)

custom_target(
  'wasm',
  input: [files('../module/exports.ts'), bridge, static],
  output: 'boardgraph.wasm',
  command: [find_program('link.sh'), '@OUTPUT@', '@INPUT@', cc.cmd_array()],
  build_by_default: true,
)
