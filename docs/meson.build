example_names = ['first', 'hook', 'engine', 'topology', 'learn']

examples = []
foreach name : example_names
  examples += executable(
    name,
    'examples' / name + '.c',
    c_args: strict,
    dependencies: boardgraph_dep,
  )
endforeach

if meson.can_run_host_binaries()
  custom_target(
    output: 'boardgraph.1',
    capture: true,
    command: [find_program('man.sh'), boardgraph],
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif
