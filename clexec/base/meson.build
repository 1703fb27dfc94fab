layer_headers = files(
  'clx-array.h',
  'clx-error.h',
  'clx-macros.h',
  'clx-parameter.h',
  'clx-values.h',
  'clx-vector.h',
)

layer_sources = files(
  'clx-array.c',
  'clx-element-type.c',
  'clx-error.c',
  'clx-number.c',
  'clx-parameter.c',
  'clx-shape.c',
  'clx-suggest.c',
  'clx-vector.c',
)
