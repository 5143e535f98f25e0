sources += files('forecast.c', 'tables.c')

planners = files(
  'plan/doubts.c',
  'plan/drops.c',
  'plan/entry.c',
  'plan/lookups.c',
  'plan/plan.c',
  'plan/threats.c',
  'plan/trie.c',
)

# The library runs on any processor of its family, and picks a generator when a game loads.
processors = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  processors += {'tuned': ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt']}
endif

foreach words : ['1', '2', '4']
  foreach processor, flags : processors
    builds_per_cpu += static_library(
      processor + '-' + words,
      files('generate.c') + (processor == 'portable' ? planners : []),
      # Wide sets are passed only to functions of the same file, so their ABI is of no concern.
      c_args: strict + flags + ['-DWORDS=' + words, '-DGENERATOR=generator_' + processor, '-Wno-psabi'],
      gnu_symbol_visibility: 'hidden',
      include_directories: all_headers,
      pic: true,
    )
  endforeach
endforeach
