# Tests keep their own caches, so that they neither read nor fill the user's.
test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'POCL_CACHE_DIR': meson.current_build_dir() / 'cache' / 'pocl',
  'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
})

subdir('support')

# Each folder sets `programs`: the names of its test-NAME.c files.
foreach layer : layers
  subdir(layer)
  foreach name : programs
    program = executable('test-@0@-@1@'.format(layer, name), layer / 'test-@0@.c'.format(name),
      dependencies: [clx_internal_dep, test_support_dep, layer_test_deps],
    )
    test(name, program, suite: layer, env: test_env, protocol: 'tap', timeout: 600)
  endforeach
endforeach

subdir('benchmarks')
