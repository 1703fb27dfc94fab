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
if gtk_dep.found()
  gtk_gir = gnome.generate_gir(clx_gtk_library,
    sources: [gtk_header, gtk_sources],
    namespace: 'ClxGtk',
    nsversion: api_version,
    identifier_prefix: 'ClxGtk',
    symbol_prefix: 'clx_gtk',
    header: 'clexec/clexec-gtk.h',
    export_packages: gtk_api_name,
    includes: [gir[0], 'Gdk-4.0', 'GdkPixbuf-2.0'],
    dependencies: clx_gtk_dep,
    fatal_warnings: true,
    install: true,
  )
endif
dev_env.prepend('GI_TYPELIB_PATH', meson.current_build_dir())

subdir('python')

if find_program('vapigen', required: vapi_option).found()
  vapi_dep = gnome.generate_vapi(api_name, sources: gir[0], packages: 'gio-2.0', install: true)
  clx_vala_dep = declare_dependency(dependencies: [clx_dep, vapi_dep])
  if gtk_dep.found()
    gtk_vapi_dep = gnome.generate_vapi(gtk_api_name,
      sources: gtk_gir[0],
      packages: [vapi_dep, 'gtk4'],
      install: true,
    )
    clx_gtk_vala_dep = declare_dependency(dependencies: [clx_gtk_dep, clx_vala_dep, gtk_vapi_dep])
  endif
  have_vala = add_languages('vala', native: false, required: vapi_option)
endif
