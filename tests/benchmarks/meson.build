bench_support = static_library('bench-support', 'clx-bench.c',
  dependencies: [clx_internal_dep, test_support_dep],
)

foreach name : [
  'launch',
  'pipeline',
  'planning',
  'responsiveness',
  'stream',
  'transfers',
  'work-sizes',
]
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
