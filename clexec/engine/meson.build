layer_headers = files(
  'clx-execution-engine.h',
  'clx-execution-result.h',
  'clx-launch.h',
)

layer_sources = files(
  'clx-binding.c',
  'clx-call.c',
  'clx-checker.c',
  'clx-execution-engine.c',
  'clx-execution-result.c',
  'clx-launch.c',
  'clx-launcher.c',
  'clx-tune-launch.c',
)
