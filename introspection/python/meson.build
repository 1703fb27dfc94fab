# PyGObject belongs to the system's Python, which need not be the first one on PATH.
python_module = import('python')
python = python_module.find_installation(get_option('python'), modules: 'gi', required: false)
if not python.found() and get_option('python') == 'python3'
  python = python_module.find_installation('/usr/bin/python3', modules: 'gi', required: false)
endif
if not python.found()
  python = python_module.find_installation(get_option('python'))
endif

overrides_dir = get_option('pygobject_overrides_dir')
if overrides_dir == ''
  # Meson's own choice under /usr/local is not on the path of Debian's Python.
  packages_dir = python.get_install_dir()
  list_searched = 'import site; print(site.getusersitepackages(), *site.getsitepackages(), sep="\\n")'
  foreach searched : run_command(python, '-c', list_searched, check: true).stdout().split('\n')
    if searched.startswith(get_option('prefix') / 'lib')
      packages_dir = searched
      break
    endif
  endforeach
  overrides_dir = packages_dir / 'gi' / 'overrides'
endif

native_sources = files(
  'native/enqueue.c',
  'native/execute.c',
  'native/interrupt.c',
  'native/module.c',
  'native/short-cut.c',
)
generate_docstrings = files('generate-docstrings.py')
subdir('gi/overrides')

fs = import('fs')
generate_stubs = files('generate-stubs.py')
subdir('gi-stubs/repository')

python_path = [meson.current_source_dir(), meson.current_build_dir()]
dev_env.prepend('PYTHONPATH', python_path)
