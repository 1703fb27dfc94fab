test_support_dep = declare_dependency(
  link_with: static_library('test-support', 'clx-fixture.c', dependencies: clx_internal_dep),
  include_directories: include_directories('.'),
)
