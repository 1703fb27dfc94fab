bench_measure = static_library('bench-measure', 'clx-measure.c', dependencies: gio_dep)
bench_support = static_library('bench-support', 'clx-bench.c',
  link_with: bench_measure,
  dependencies: [clx_internal_dep, test_support_dep],
)

foreach name : [
  'darktable',
  'fusion',
  'launch',
  'pipeline',
  'planning',
  'regions',
  'responsiveness',
  'stream',
  'transfers',
  'work-sizes',
] + (have_preview ? ['preview'] : [])
  program = executable('bench-' + name, 'bench-@0@.c'.format(name),
    link_with: bench_support,
    dependencies: [clx_internal_dep, test_support_dep],
  )
  benchmark(name, program, env: test_env, timeout: 0)
endforeach

soak = executable('bench-soak', 'bench-soak.c',
  link_with: bench_support,
  dependencies: [clx_internal_dep, test_support_dep, fault_layer_dep],
)
benchmark('soak', soak, args: '0.02', env: test_env, timeout: 0)

# With the shared library, so that LD_LIBRARY_PATH can put another release in its place.
stencils = executable('bench-stencils', 'bench-stencils.c',
  link_with: bench_measure,
  dependencies: [clx_dep, math_dep, dependency('dl')],
)
halide_modules = []
foreach target : get_option('halide')
  # The system's Python need not be the first one on PATH.
  halide_python = import('python').find_installation(get_option('python'), modules: 'halide', required: false)
  if not halide_python.found()
    halide_python = import('python').find_installation('/usr/bin/python3', modules: 'halide')
  endif
  halide_modules += custom_target(
    input: 'stencils/halide_baselines.py',
    output: 'halide-@0@.so'.format(target),
    command: [halide_python, '@INPUT@', target, '@OUTPUT@', cc.cmd_array()],
  )
endforeach
benchmark('stencils', stencils, env: test_env, timeout: 0, depends: halide_modules)
