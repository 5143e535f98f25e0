sources += files(
  'absorb.c',
  'armies.c',
  'chain.c',
  'compiler.c',
  'deferred.c',
  'deferring.c',
  'forms.c',
  'groups.c',
  'lookups.c',
  'program.c',
  'quick.c',
  'resolve.c',
  'run.c',
  'simple.c',
  'stages.c',
  'survey.c',
  'tables.c',
  'targets.c',
  'threats.c',
  'unroll.c',
  'watch.c',
)

# The library runs on any processor of its family, and picks a generator when a game loads.
processors = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  processors += {'tuned': ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt']}
endif

foreach words : ['1', '2', '4', '16', '64']
  foreach processor, flags : processors
    builds_per_cpu += static_library(
      processor + '-' + words,
      files('generate.c'),
      # Wide sets are passed only to functions of the same file, so their ABI is of no concern.
      c_args: strict + flags + ['-DWORDS=' + words, '-DGENERATOR=@0@_@1@'.format(processor, words), '-Wno-psabi'],
      gnu_symbol_visibility: 'hidden',
      include_directories: all_headers,
      override_options: words.to_int() > 4 and get_option('optimization') == '3' ? ['optimization=2'] : [],
      pic: true,
    )
  endforeach
endforeach
