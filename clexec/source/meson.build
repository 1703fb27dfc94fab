layer_headers = []

layer_sources = files(
  'clx-analysis.c',
  'clx-assemble.c',
  'clx-driver-macros.c',
  'clx-lexer.c',
  'clx-source-file.c',
)
