install_data('Clx.py', install_dir: overrides_dir)
install_subdir('_clx', exclude_directories: '__pycache__', install_dir: overrides_dir)
custom_target(
  input: gir[0],
  output: '_clx_docstrings.py',
  command: [python, generate_docstrings, '@INPUT@', '@OUTPUT@'],
  install: true,
  install_dir: overrides_dir,
)

pygobject_dep = dependency('pygobject-3.0', version: '>= 3.42', required: false)
python_dep = python.dependency(required: false)
if pygobject_dep.found() and python_dep.found()
  shared_module('_clx_native', native_sources,
    name_prefix: '',
    name_suffix: 'abi3.so',
    dependencies: [
      clx_dep,
      opencl_dep.partial_dependency(compile_args: true, includes: true),
      threads_dep,
      pygobject_dep.as_system(),
      python_dep.as_system(),
    ],
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: overrides_dir,
    install_rpath: get_option('prefix') / get_option('libdir'),
  )
endif
