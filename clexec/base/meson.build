layer_headers = files(
  'clx-array.h',
  'clx-bytes.h',
  'clx-error.h',
  'clx-library-version.h',
  'clx-local-memory.h',
  'clx-macros.h',
  'clx-parameter.h',
  'clx-values.h',
  'clx-vector.h',
)

layer_sources = files(
  'clx-array.c',
  'clx-declaration.c',
  'clx-bytes.c',
  'clx-element-type.c',
  'clx-error.c',
  'clx-expression.c',
  'clx-library-version.c',
  'clx-local-memory.c',
  'clx-number.c',
  'clx-parameter.c',
  'clx-property.c',
  'clx-region.c',
  'clx-shape.c',
  'clx-suggest.c',
  'clx-vector.c',
)
