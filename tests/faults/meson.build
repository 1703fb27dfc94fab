programs = ['builds', 'drivers', 'generated', 'load', 'room', 'stalls', 'streams', 'sweeps', 'threads']
layer_test_deps = declare_dependency(
  link_with: static_library('trials', 'part-scenarios.c', 'scenarios.c', 'trial.c',
    have_preview ? 'preview-scenario.c' : [],
    dependencies: [clx_internal_dep, test_support_dep],
  ),
  dependencies: fault_layer_dep,
)
