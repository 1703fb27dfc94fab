executable('demo', 'demo.c', dependencies: [clx_dep, pixbuf_dep, math_dep])
executable('enhance-c', 'photo/enhance.c', dependencies: [clx_dep, pixbuf_dep])

if have_vala
  executable('enhance-vala', 'photo/enhance.vala', dependencies: [clx_vala_dep, pixbuf_dep])

  adwaita_dep = dependency('libadwaita-1', version: '>= 1.2', required: get_option('editor'))
  if adwaita_dep.found()
    subdir('editor')
  endif
endif

install_subdir('photo', install_dir: get_option('datadir') / 'doc' / 'clexec' / 'examples')
