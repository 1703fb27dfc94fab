reference_config = configure_file(
  input: 'clexec.toml.in',
  output: 'clexec.toml',
  configuration: {'version': meson.project_version()},
)

custom_target('reference',
  input: [reference_config, gir[0]],
  output: api_name,
  command: [python, files('generate.py'), gi_docgen, '@INPUT@', '@OUTPUT@'],
  install: true,
  install_dir: get_option('datadir') / 'doc',
)
