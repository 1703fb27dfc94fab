clblast_dep = dependency('clblast', required: false)

programs = [
  'context',
  'memory/memory',
  'memory/strides',
  'program/programs',
  'schedule/events',
] + (clblast_dep.found() ? ['interop'] : [])
layer_test_deps = [clblast_dep]
