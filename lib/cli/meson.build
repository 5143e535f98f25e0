# Each folder adds its files to `cli_sources`, and to `commands` the NAME of each NAME_command.
cli_sources = files('arguments.c', 'fail.c', 'files.c', 'help.c', 'main.c', 'open.c', 'output.c', 'progress.c')
commands = []
subdir('game')
subdir('view')
subdir('explain')
subdir('search')
subdir('board')
subdir('piece')
subdir('bench')

command_list = ''
foreach name : commands
  command_list += 'COMMAND(@0@)'.format(name)
endforeach

boardgraph = executable(
  'boardgraph',
  cli_sources,
  c_args: strict + ['-DCOMMANDS=' + command_list, '-ffunction-sections'],
  dependencies: [static_dep, jansson, dependency('libedit'), math],
  install: true,
  link_args: cc.get_supported_link_arguments('-Wl,--gc-sections'),
)
