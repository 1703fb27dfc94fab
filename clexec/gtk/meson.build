gtk_api_name = 'clexec-gtk-' + api_version
gtk_header = files('../clexec-gtk.h')
gtk_sources = files('clx-gtk-convert.c', 'clx-gtk-download.c', 'clx-gtk-paintable.c')
install_headers(gtk_header, subdir: api_name / 'clexec')

clx_gtk_library = shared_library(gtk_api_name, gtk_sources,
  c_args: '-DG_LOG_DOMAIN="ClxGtk"',
  dependencies: [pixels_dep, gtk_dep],
  gnu_symbol_visibility: 'hidden',
  version: '0.0.0',
  install: true,
  install_rpath: get_option('prefix') / get_option('libdir'),
)
clx_gtk_dep = declare_dependency(link_with: clx_gtk_library, dependencies: [clx_dep, gtk_dep])
meson.override_dependency(gtk_api_name, clx_gtk_dep)
dev_env.prepend('LD_LIBRARY_PATH', meson.current_build_dir())

import('pkgconfig').generate(clx_gtk_library,
  name: 'clexec-gtk',
  description: 'Pictures between clexec and GTK 4',
  filebase: gtk_api_name,
  subdirs: api_name,
  requires: [clx_library, gtk_dep],
)
