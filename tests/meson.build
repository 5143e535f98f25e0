# Each folder adds its name and sources to `suites`, and gets one Criterion program.
suites = {}
subdir('base')
subdir('board')
subdir('notation')
subdir('texts')
subdir('play')
subdir('games')
subdir('draw')
subdir('cli')
subdir('search')
subdir('learn')
subdir('fuzz')
subdir('robust')
subdir('release')

places = [
  '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
  '-DBUILD_DIR="@0@"'.format(meson.project_build_root()),
]
support = static_library(
  'support',
  'support/program.c',
  c_args: places,
  dependencies: [criterion, jansson],
)

foreach name, suite_sources : suites
  program = executable(
    'test-' + name,
    suite_sources,
    c_args: places,
    dependencies: [internal_dep, criterion, jansson],
    link_with: support,
  )
  test(name, program, depends: [boardgraph] + examples, timeout: 2400)
endforeach
