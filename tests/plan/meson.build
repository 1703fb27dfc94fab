programs = ['balance', 'fuse', 'merge-cost', 'order', 'placement', 'plan', 'regions', 'stencils', 'work-size']
imitation_dep = declare_dependency(
  link_with: static_library('imitation', 'imitation.c', dependencies: clx_internal_dep),
  link_args: '-Wl,--wrap=clx_fusion_group_estimate',
)
layer_test_deps = imitation_dep
