project('clexec', 'c',
  version: '1.0.0',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

api_version = '1.0'
api_name = 'clexec-' + api_version

cc = meson.get_compiler('c')
gnome = import('gnome')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DCL_TARGET_OPENCL_VERSION=120',
  cc.get_supported_arguments(
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
  ),
  language: 'c',
)

gio_dep = dependency('gio-2.0', version: '>= 2.74')
json_dep = dependency('json-glib-1.0', version: '>= 1.6')
opencl_dep = dependency('OpenCL')
math_dep = cc.find_library('m', required: false)
threads_dep = dependency('threads')

root_include = include_directories('.')

# What `meson devenv` and the tests need to use the build without installing it.
dev_env = environment()

subdir('clexec')
dev_env.prepend('LD_LIBRARY_PATH', meson.project_build_root() / 'clexec')

introspection_dep = dependency('gobject-introspection-1.0', required: get_option('introspection'))
if introspection_dep.found()
  subdir('introspection')
endif

meson.add_devenv(dev_env)

if get_option('tests')
  subdir('tests')
endif
