test_support_dep = declare_dependency(
  link_with: static_library('test-support', 'clx-fixture.c', dependencies: clx_internal_dep),
  include_directories: include_directories('.'),
)

# For use_decimal_comma(). Debian has the definition in its package “locales”.
if import('fs').exists('/usr/share/i18n/locales/de_DE')
  custom_target(output: 'de_DE', build_by_default: true,
    command: ['localedef', '-i', 'de_DE', '-f', 'ISO-8859-1', '@OUTPUT@'],
  )
endif

if get_option('b_sanitize') == 'thread'
  wrapped = [
    'free', 'mutex_lock', 'mutex_trylock', 'mutex_unlock', 'cond_wait', 'cond_wait_until',
    'once_init_enter', 'once_init_leave', 'thread_pool_new', 'thread_pool_push',
    'async_queue_push', 'async_queue_push_front', 'async_queue_pop', 'async_queue_try_pop',
    'atomic_rc_box_release_full',
    'atomic_rc_box_release', 'atomic_ref_count_dec', 'object_unref', 'ptr_array_unref',
    'source_new', 'source_attach', 'source_unref',
  ]
  test_support_dep = declare_dependency(
    dependencies: test_support_dep,
    link_whole: static_library('tsan-support', 'clx-tsan.c', dependencies: gio_dep),
    link_args: '-Wl,--wrap=g_' + ',--wrap=g_'.join(wrapped),
  )
endif

fault_layer = shared_library('fault-layer', 'clx-fault-layer.c', 'clx-lazy-driver.c',
  dependencies: [gio_dep, opencl_dep.partial_dependency(compile_args: true), dependency('dl')],
)
fault_layer_dep = declare_dependency(link_with: fault_layer, include_directories: '.')
