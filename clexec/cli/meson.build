# The command runs jobs through the public API alone. It shares base's plain functions on element
# types, numbers and names, so that it converts and suggests as the library does.
cli_base = static_library('cli-base',
  '../base/clx-element-type.c',
  '../base/clx-number.c',
  '../base/clx-shape.c',
  '../base/clx-suggest.c',
  c_args: '-DCLX_COMPILATION',
  dependencies: [clx_dep, math_dep],
  gnu_symbol_visibility: 'hidden',
)

codec_dir = get_option('prefix') / get_option('libdir') / 'clexec'
clx_codec = []
if have_pictures
  subdir('codec')
endif

clx_command = executable('clexec',
  'cli-batch.c',
  'cli-check.c',
  'cli-claims.c',
  'cli-console.c',
  'cli-convert.c',
  'cli-data.c',
  'cli-devices.c',
  'cli-explain.c',
  'cli-job.c',
  'cli-npy.c',
  'cli-output.c',
  'cli-progress.c',
  'cli-report.c',
  'cli-run.c',
  'cli-value.c',
  'main.c',
  'picture/cli-codec.c',
  'picture/cli-layout.c',
  'picture/cli-losses.c',
  'picture/cli-picture-decode.c',
  'picture/cli-picture-encode.c',
  'picture/cli-samples.c',
  c_args: [
    '-DCLX_COMPILATION',
    '-DCLX_VERSION="@0@"'.format(meson.project_version()),
    '-DCLI_CODEC_DIR="@0@"'.format(codec_dir),
  ],
  dependencies: [clx_dep, json_dep, gmodule_dep, math_dep, threads_dep],
  link_with: cli_base,
  link_depends: clx_codec,
  install: true,
  install_rpath: get_option('prefix') / get_option('libdir'),
)
meson.override_find_program('clexec', clx_command)
dev_env.prepend('PATH', meson.current_build_dir())

install_man('clexec.1')
