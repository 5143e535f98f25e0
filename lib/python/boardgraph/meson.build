core = python.extension_module(
  '_core',
  files(
    '../core/board.c',
    '../core/game.c',
    '../core/handle.c',
    '../core/learn.c',
    '../core/module.c',
    '../core/moves.c',
    '../core/pgn.c',
    '../core/position.c',
    '../core/queries.c',
    '../core/search.c',
  ),
  build_by_default: is_wheel,
  c_args: strict,
  dependencies: [static_dep, python_dep.as_system()],
  install: is_wheel,
  link_args: cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL', '-Wl,-Bsymbolic'),
  subdir: 'boardgraph',
)

modules = [
  '__init__.py',
  '_calls.py',
  '_core.pyi',
  'board.py',
  'errors.py',
  'game.py',
  'learn.py',
  'pettingzoo.py',
  'pgn.py',
  'position.py',
  'py.typed',
  'results.py',
  'sandbox.py',
]
if is_wheel
  python.install_sources(modules, pure: false, subdir: 'boardgraph')
else
  foreach name : modules
    configure_file(input: name, output: name, copy: true)
  endforeach
  alias_target('python', core)
endif
