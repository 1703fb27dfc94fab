gir = gnome.generate_gir(clx_library,
  sources: [clx_headers, clx_sources, clx_enums, clx_version_header],
  namespace: 'Clx',
  nsversion: api_version,
  identifier_prefix: 'Clx',
  symbol_prefix: 'clx',
  header: 'clexec/clexec.h',
  export_packages: api_name,
  includes: 'Gio-2.0',
  dependencies: clx_dep,
  extra_args: '-DCLX_COMPILATION',
  fatal_warnings: true,
  install: true,
)
dev_env.prepend('GI_TYPELIB_PATH', meson.current_build_dir())

subdir('python')

if find_program('vapigen', required: vapi_option).found()
  vapi_dep = gnome.generate_vapi(api_name, sources: gir[0], packages: 'gio-2.0', install: true)
  clx_vala_dep = declare_dependency(dependencies: [clx_dep, vapi_dep])
  have_vala = add_languages('vala', native: false, required: vapi_option)
endif
