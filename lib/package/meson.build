# The static library, and the files by which other builds find the libraries.

# An archive keeps hidden names global, where they would clash with the program's own. So its
# objects are linked into one, in which they are made local.
objcopy = find_program('objcopy', required: false)
archive_objects = []
archive_libraries = [static]
if objcopy.found() and cc.get_linker_id() in ['ld.bfd', 'ld.gold', 'ld.lld', 'ld.mold']
  linked = custom_target(
    input: static,
    output: 'linked.o',
    command: [cc.cmd_array(), '-r', '-nostdlib', '-Wl,--whole-archive', '@INPUT@', '-o', '@OUTPUT@'],
  )
  archive_objects = custom_target(
    input: linked,
    output: 'boardgraph.o',
    command: [objcopy, '--wildcard', '--keep-global-symbol=bg_*', '@INPUT@', '@OUTPUT@'],
  )
  archive_libraries = []
endif
wants_static = get_option('default_library') == 'static'
archive = static_library(
  'boardgraph',
  archive_objects,
  build_by_default: not meson.is_subproject(),
  dependencies: dependencies,
  install: not meson.is_subproject(),
  link_language: 'c',
  link_whole: archive_libraries,
)

boardgraph_dep = declare_dependency(
  link_with: wants_static ? archive : shared,
  include_directories: public_headers,
)
meson.override_dependency('boardgraph', boardgraph_dep)

install_headers('../include/boardgraph.h', '../include/boardgraph-learn.h')
if igraph.found()
  install_headers('../include/boardgraph-igraph.h')
endif

# The dependencies are named as libraries and not as packages. As packages they would bring in all
# that a static igraph needs, which Debian lists but does not install.
private_flags = []
foreach name, found : outside_libraries
  folder = found.get_variable(pkgconfig: 'libdir', default_value: '')
  private_flags += (folder == '' ? [] : ['-L' + folder]) + ['-l' + name]
endforeach
import('pkgconfig').generate(
  name: 'boardgraph',
  description: 'Chess-like games on any board',
  libraries: ['-L${libdir}', '-lboardgraph'],
  libraries_private: private_flags + ['-lm', '-pthread'],
)

package = {
  'VERSION': meson.project_version(),
  'MAJOR': meson.project_version().split('.')[0],
  'NEEDS': ' '.join(outside_libraries.keys()),
  'LIBDIR': get_option('prefix') / get_option('libdir'),
  'INCLUDEDIR': get_option('prefix') / get_option('includedir'),
}
foreach name : ['boardgraph-config.cmake', 'boardgraph-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: package,
    format: 'cmake@',
    install_dir: get_option('libdir') / 'cmake' / 'boardgraph',
  )
endforeach
