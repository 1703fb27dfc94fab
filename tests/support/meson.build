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
fault_layer_dep = declare_dependency(
  link_with: shared_library('fault-layer', 'clx-fault-layer.c',
    dependencies: [gio_dep, opencl_dep.partial_dependency(compile_args: true), dependency('dl')],
  ),
  include_directories: include_directories('.'),
)
