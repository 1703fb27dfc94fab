# What the GTK library and the GStreamer plugin share. They use clexec through its public API alone,
# and take base's plain functions so that they read types and declarations as the library does.
pixels_dep = declare_dependency(
  compile_args: '-DCLX_COMPILATION',
  link_with: static_library('clexec-pixels',
    'clx-pixels.c',
    '../base/clx-declaration.c',
    '../base/clx-element-type.c',
    '../base/clx-expression.c',
    '../base/clx-number.c',
    '../base/clx-shape.c',
    c_args: '-DCLX_COMPILATION',
    dependencies: [clx_dep, math_dep],
    gnu_symbol_visibility: 'hidden',
    build_by_default: false,
  ),
  dependencies: [clx_dep, math_dep],
)
