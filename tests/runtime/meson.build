clblast_dep = dependency('clblast', required: false)

programs = ['context', 'events', 'memory', 'programs'] + (clblast_dep.found() ? ['interop'] : [])
layer_test_deps = [clblast_dep]
