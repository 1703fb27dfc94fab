programs = [
  'check/build',
  'fusion/axes',
  'fusion/darktable',
  'fusion/fusion',
  'fusion/gpu-stencils',
  'fusion/kernel-text',
  'fusion/random',
  'fusion/real-kernels',
  'fusion/reductions',
  'fusion/rounds',
  'fusion/stencil-chains',
  'regions/random-parts',
  'regions/regions',
  'regions/strips',
  'run/calls',
  'run/checks',
  'run/host-memory',
  'run/inspect',
  'run/language',
  'run/loops',
  'run/memory',
  'run/pixels',
  'run/run',
  'run/saturation',
  'run/unwritten',
  'stream/stream',
]
preview_support = []
if have_preview
  programs += ['preview/preview', 'preview/preview-reuse']
  preview_support = 'preview/viewer.c'
endif

layer_test_deps = declare_dependency(
  link_with: static_library('workbench', 'workbench.c', 'random-graph.c', preview_support,
    'fusion/kernel-grammar.c', 'fusion/random-chain.c',
    'fusion/chain-tester.c', 'fusion/grammar.c', 'fusion/stencil-chain.c', 'fusion/stencil-kit.c',
    'regions/assorted.c', 'regions/parts.c',
    dependencies: [clx_internal_dep, test_support_dep],
  ),
  link_args: '-Wl,--wrap=clx_generate_fused',
  dependencies: imitation_dep,
)

# `./dev drivers` runs it, with Intel's GPU compiler.
executable('check-forms', 'fusion/check-forms.c',
  dependencies: [clx_internal_dep, test_support_dep, layer_test_deps],
  build_by_default: false,
)

# `./dev remote` runs it, with a PoCL that Debian does not have.
executable('check-remote', 'stream/check-remote.c', dependencies: clx_dep, build_by_default: false)

if introspection_dep.found()
  test('schema', python,
    args: [
      files('describe/check-schema.py'),
      executable('check-format', 'describe/check-format.c', dependencies: clx_internal_dep),
    ],
    suite: 'pipeline',
  )
endif
