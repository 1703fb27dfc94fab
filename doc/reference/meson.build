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

if gtk_dep.found()
  custom_target('gtk-reference',
    input: [
      configure_file(
        input: 'clexec-gtk.toml.in',
        output: 'clexec-gtk.toml',
        configuration: {'version': meson.project_version()},
      ),
      gtk_gir[0],
    ],
    output: gtk_api_name,
    command: [
      gi_docgen, 'generate', '--quiet', '--fatal-warnings', '--no-namespace-dir',
      '--config=@INPUT0@', '--content-dir', meson.current_source_dir(), '--output-dir=@OUTPUT@',
      '--add-include-path', meson.project_build_root() / 'introspection', '@INPUT1@',
    ],
    install: true,
    install_dir: get_option('datadir') / 'doc',
  )
endif
