executable('demo', 'demo.c', dependencies: [clx_dep, pixbuf_dep, math_dep])
executable('enhance-c', 'photo/enhance.c', dependencies: [clx_dep, pixbuf_dep])

if have_vala
  executable('enhance-vala', 'photo/enhance.vala', dependencies: [clx_vala_dep, pixbuf_dep])
endif

have_gtk_vala = have_vala and gtk_dep.found()
if have_gtk_vala
  executable('slider-vala', 'slider/slider.vala', dependencies: clx_gtk_vala_dep)
endif

adwaita_dep = dependency('libadwaita-1', version: '>= 1.2',
  required: get_option('editor').require(have_gtk_vala, error_message: 'it needs gtk and vapi'),
)
if adwaita_dep.found()
  subdir('editor')
endif

foreach folder : gtk_dep.found() ? ['photo', 'slider'] : ['photo']
  install_subdir(folder, install_dir: get_option('datadir') / 'doc' / 'clexec' / 'examples')
endforeach
