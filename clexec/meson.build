# Each layer lists its own files. A layer includes only those before it.
clx_sources = []
clx_headers = []
layers = ['base', 'source', 'plan', 'runtime', 'engine', 'pipeline']
foreach layer : layers
  subdir(layer)
  clx_sources += layer_sources
  clx_headers += layer_headers
  install_headers(layer_headers, subdir: api_name / 'clexec' / layer, preserve_path: true)
endforeach
install_headers('clexec.h', 'clexec-cl.h', subdir: api_name / 'clexec')

# The generated file includes the public headers by their bare names.
header_folders = include_directories(
  'base',
  'engine',
  'pipeline',
  'pipeline/describe',
  'pipeline/preview',
  'pipeline/run',
  'pipeline/stream',
  'plan/report',
  'runtime',
  'runtime/device',
  'runtime/memory',
  'runtime/profile',
  'runtime/program',
  'runtime/schedule',
)
clx_enums = gnome.mkenums_simple('clx-enum-types',
  sources: clx_headers,
  decorator: 'CLX_AVAILABLE_IN_1_0',
  header_prefix: '#include <clexec/base/clx-macros.h>',
  install_header: true,
  install_dir: get_option('includedir') / api_name / 'clexec',
)

version_numbers = meson.project_version().split('.')
clx_version_header = configure_file(
  input: 'clx-version.h.in',
  output: 'clx-version.h',
  configuration: {
    'major': version_numbers[0],
    'minor': version_numbers[1],
    'micro': version_numbers[2],
  },
  install_dir: get_option('includedir') / api_name / 'clexec',
)

configure_file(
  input: 'clx-features.h.in',
  output: 'clx-features.h',
  configuration: {'preview': have_preview.to_int()},
  install_dir: get_option('includedir') / api_name / 'clexec',
)

clx_deps = [gio_dep, json_dep, opencl_dep, math_dep, threads_dep]

# Tests link this copy to reach what the shared library hides.
clx_static = static_library('clexec-internal', clx_sources, clx_enums,
  c_pch: 'pch/clx-pch.h',
  c_args: ['-DCLX_COMPILATION', '-DG_LOG_DOMAIN="Clx"', '-DG_DISABLE_CAST_CHECKS'],
  dependencies: clx_deps,
  include_directories: [root_include, header_folders],
  gnu_symbol_visibility: 'hidden',
)
clx_internal_dep = declare_dependency(
  compile_args: '-DCLX_COMPILATION',
  link_with: clx_static,
  sources: clx_enums[1],
  dependencies: clx_deps,
  include_directories: root_include,
)

# Threads of the library outlive the objects that started them, so it must stay mapped.
clx_library = shared_library(api_name,
  link_whole: clx_static,
  include_directories: root_include,
  dependencies: clx_deps,
  link_args: cc.get_supported_link_arguments('-Wl,-Bsymbolic-functions', '-Wl,-z,nodelete'),
  version: '0.0.0',
  install: true,
)
clx_dep = declare_dependency(
  link_with: clx_library,
  sources: clx_enums[1],
  dependencies: gio_dep,
  include_directories: root_include,
)
meson.override_dependency(api_name, clx_dep)

import('pkgconfig').generate(clx_library,
  name: 'clexec',
  description: 'OpenCL kernels and pipelines for GLib programs',
  filebase: api_name,
  subdirs: api_name,
  requires: gio_dep,
)
