# Tests keep their own caches, so that they neither read nor fill the user's.
test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'POCL_CACHE_DIR': meson.current_build_dir() / 'cache' / 'pocl',
  'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
})

# Meson's default has PoCL fill 256 MiB for each program it builds. The sanitizers find more.
test_env.set('MALLOC_PERTURB_', '0')

# A run repeats the last, and finds its kernels in the caches. By hand, each run has a new seed.
same_seed = '--seed=R02S00000001000000020000000300000004'

subdir('support')

# Each folder sets `programs`: NAME for each test-NAME.c, after its sub-folder if it has one.
foreach layer : layers + ['faults']
  subdir(layer)

  # These build many programs, and for each cache entry PoCL would compile one a second time.
  layer_env = test_env
  if layer == 'pipeline'
    layer_env.set('CLX_DEBUG', 'no-cache')
  endif

  lazy_env = layer_env
  lazy_env.set('OPENCL_LAYERS', fault_layer.full_path())
  lazy_env.set('CLX_TEST_LAZY', '1')

  foreach path : programs
    name = import('fs').name(path)
    program = executable('test-@0@-@1@'.format(layer, name),
      layer / import('fs').parent(path) / 'test-@0@.c'.format(name),
      include_directories: layer,
      dependencies: [clx_internal_dep, test_support_dep, layer_test_deps],
    )
    test(name, program, args: same_seed, suite: layer, env: layer_env, protocol: 'tap', timeout: 600,
      priority: name == 'sweeps' ? 1 : 0,
    )

    # Last of all, when PoCL has the kernels in its cache.
    if (layer in ['engine', 'pipeline'] or name in ['events', 'memory', 'strides']) and name not in ['build', 'darktable', 'gpu-stencils', 'kernel-text', 'random-parts', 'real-kernels', 'stencil-chains']
      test(layer + '-' + name, program, suite: 'lazy', env: lazy_env, protocol: 'tap', timeout: 600,
        args: same_seed, depends: fault_layer, priority: -1,
      )
    endif
  endforeach
endforeach

subdir('benchmarks')

if gst_video_dep.found()
  subdir('gstreamer')
endif

# The remaining tests use clexec from outside, as its users do.
if introspection_dep.found()
  user_env = gst_video_dep.found() ? gst_env : test_env
  user_env.set('CLX_BUILD_DIR', meson.project_build_root())
  user_env.prepend('GI_TYPELIB_PATH', meson.project_build_root() / 'introspection')
  user_env.prepend('GST_PLUGIN_PATH', meson.project_build_root() / 'clexec' / 'gstreamer')
  user_env.prepend('LD_LIBRARY_PATH', meson.project_build_root() / 'clexec')
  user_env.prepend('LD_LIBRARY_PATH', meson.project_build_root() / 'clexec' / 'gtk')
  user_env.prepend('PYTHONPATH', python_path)
  user_test = {'env': user_env, 'protocol': 'tap', 'timeout': 600}

  subdir('bindings')
  subdir('examples')
  subdir('benchmarks/python')

  pytest_folders = ['packaging', 'compatibility', 'bindings', 'cli', 'examples']
  if gtk_dep.found()
    subdir('gtk')
    pytest_folders += 'gtk'
  endif
  if gst_video_dep.found()
    pytest_folders += 'gstreamer'
  endif

  if have_pictures
    benchmark('limits', python,
      args: [files('benchmarks/bench-limits.py'), clx_command],
      env: user_env,
      timeout: 600,
    )
    benchmark('command', python,
      args: [files('benchmarks/bench-command.py'), clx_command],
      env: test_env,
      timeout: 600,
    )
  endif

  if have_pictures and have_examples and have_vala
    foreach folder : pytest_folders
      test('pytest', python,
        args: ['-m', 'pytest', '-p', 'no:terminal', meson.current_source_dir() / folder],
        kwargs: user_test,
        suite: folder,
        priority: 1,
      )
    endforeach
  endif
endif
