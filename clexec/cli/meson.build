# The command runs jobs through the public API alone. It shares base's plain functions on element
# types, numbers and names, so that it converts and suggests as the library does.
cli_base_sources = files(
  '../base/clx-element-type.c',
  '../base/clx-number.c',
  '../base/clx-shape.c',
  '../base/clx-suggest.c',
)

clx_command = executable('clexec',
  cli_base_sources,
  'cli-batch.c',
  'cli-check.c',
  'cli-claims.c',
  'cli-console.c',
  'cli-convert.c',
  'cli-data.c',
  'cli-devices.c',
  'cli-explain.c',
  'cli-job.c',
  'cli-metadata.c',
  'cli-npy.c',
  'cli-output.c',
  'cli-picture.c',
  'cli-progress.c',
  'cli-report.c',
  'cli-run.c',
  'cli-value.c',
  'main.c',
  c_args: ['-DCLX_COMPILATION', '-DCLX_VERSION="@0@"'.format(meson.project_version())],
  dependencies: [clx_dep, json_dep, pixbuf_dep, math_dep, threads_dep],
  install: true,
  install_rpath: get_option('prefix') / get_option('libdir'),
)
meson.override_find_program('clexec', clx_command)
dev_env.prepend('PATH', meson.current_build_dir())

install_man('clexec.1')
