custom_target(
  input: gir[0],
  output: 'Clx.pyi',
  command: [python, generate_stubs, '@INPUT@', '@OUTPUT@'],
  install: true,
  install_dir: fs.parent(fs.parent(overrides_dir)) / 'gi-stubs' / 'repository',
)
