project('clexec', 'c',
  version: '1.1.0',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized', 'b_pch=false'],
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
    '-fno-plt',
    '-fno-semantic-interposition',
  ),
  language: 'c',
)

gio_dep = dependency('gio-2.0', version: '>= 2.74')
json_dep = dependency('json-glib-1.0', version: '>= 1.6')
opencl_dep = dependency('OpenCL')
math_dep = cc.find_library('m', required: false)
threads_dep = dependency('threads')

root_include = include_directories('.')

# What `meson devenv` needs to use the build without installing it.
dev_env = environment({'CLX_BUILD_DIR': meson.project_build_root()})
dev_env.prepend('LD_LIBRARY_PATH', meson.project_build_root() / 'clexec')

if get_option('fuzzing')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

have_preview = get_option('preview').allowed()
subdir('clexec')

pixbuf_dep = dependency('gdk-pixbuf-2.0', required: false)
no_pixbuf = 'it needs gdk-pixbuf-2.0'
have_examples = get_option('examples').require(pixbuf_dep.found(), error_message: no_pixbuf).allowed()
have_vala = false

have_cli = get_option('cli').allowed()
gmodule_dep = dependency('gmodule-no-export-2.0', required: get_option('cli'))
pictures_option = get_option('pictures').require(have_cli, error_message: 'it needs cli').require(
  pixbuf_dep.found(), error_message: no_pixbuf)
vips_dep = dependency('vips', version: '>= 8.14', include_type: 'system', required: pictures_option)
tiff_dep = dependency('libtiff-4', required: pictures_option)
have_pictures = vips_dep.found() and tiff_dep.found()

gtk_dep = dependency('gtk4', version: '>= 4.6',
  required: get_option('gtk').require(have_preview, error_message: 'it needs preview'),
)
gst_video_dep = dependency('gstreamer-video-1.0', version: '>= 1.20', required: get_option('gstreamer'))

introspection_dep = dependency('gobject-introspection-1.0', required: get_option('introspection'))
no_introspection = 'it needs introspection'
vapi_option = get_option('vapi').require(introspection_dep.found(), error_message: no_introspection)
gi_docgen = find_program('gi-docgen',
  required: get_option('documentation').require(introspection_dep.found(),
    error_message: no_introspection,
  ),
)

if have_cli
  subdir('clexec/cli')
endif
if gtk_dep.found() or gst_video_dep.found()
  subdir('clexec/pixels')
endif
if gtk_dep.found()
  subdir('clexec/gtk')
endif
if gst_video_dep.found()
  subdir('clexec/gstreamer')
endif
if introspection_dep.found()
  subdir('introspection')
endif
if have_examples
  subdir('examples')
endif
if gi_docgen.found()
  subdir('doc/reference')
endif
if get_option('tests')
  subdir('tests')
endif
if get_option('fuzzing')
  subdir('tests/fuzz')
endif

meson.add_devenv(dev_env)

summary({
  'Preview': have_preview,
  'GTK': gtk_dep.found(),
  'GStreamer': gst_video_dep.found(),
  'Command': have_cli,
  'Pictures in the command': have_pictures,
  'Introspection': introspection_dep.found(),
  'Vala': have_vala,
  'Examples': have_examples,
  'Reference': gi_docgen.found(),
}, bool_yn: true)
