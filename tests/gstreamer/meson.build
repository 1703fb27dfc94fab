gst_env = test_env
gst_env.set('GST_REGISTRY', meson.current_build_dir() / 'registry.bin')

harness_env = gst_env
harness_env.set('CLX_TEST_PLUGIN', gst_plugin.full_path())
gst_check_dep = dependency('gstreamer-check-1.0', required: get_option('gstreamer'))
if gst_check_dep.found()
  test('filter', executable('test-filter', 'test-filter.c', dependencies: [clx_dep, gst_video_dep, gst_check_dep]),
    env: harness_env,
    depends: gst_plugin,
    protocol: 'tap',
    timeout: 600,
    suite: 'gstreamer',
  )
endif
