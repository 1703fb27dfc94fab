gir = gnome.generate_gir(clx_library,
  sources: [clx_headers, clx_sources, clx_enums],
  namespace: 'Clx',
  nsversion: api_version,
  identifier_prefix: 'Clx',
  symbol_prefix: 'clx',
  header: 'clexec/clexec.h',
  export_packages: api_name,
  includes: 'Gio-2.0',
  dependencies: clx_dep,
  extra_args: ['--quiet', '--warn-all'],
  fatal_warnings: true,
  install: true,
)
dev_env.prepend('GI_TYPELIB_PATH', meson.current_build_dir())

vapigen = find_program('vapigen', required: get_option('vapi'))
if vapigen.found()
  vapi_dep = gnome.generate_vapi(api_name,
    sources: gir[0],
    packages: 'gio-2.0',
    metadata_dirs: meson.current_source_dir(),
    install: true,
  )
endif
