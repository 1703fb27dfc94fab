editor_sources = [
  files('darkroom.vala', 'photo.vala', 'viewport.vala', 'window.vala'),
  gnome.compile_resources('editor-resources', 'editor.gresource.xml'),
]
editor_deps = [clx_gtk_vala_dep, adwaita_dep, pixbuf_dep, math_dep]
editor_vala_args = ['--gresourcesdir', meson.current_source_dir()]

executable('editor', editor_sources, 'main.vala',
  dependencies: editor_deps,
  vala_args: editor_vala_args,
)
