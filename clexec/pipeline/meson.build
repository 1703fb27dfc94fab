layer_headers = files(
  'clx-pipeline.h',
  'clx-port.h',
  'describe/clx-pipeline-builder.h',
  'run/clx-explanation.h',
  'run/clx-pipeline-result.h',
  'run/clx-pipeline-statistics.h',
  'stream/clx-stream-item.h',
  'stream/clx-stream.h',
)

layer_sources = files(
  'check/clx-check-operands.c',
  'check/clx-check-stages.c',
  'check/clx-check-variables.c',
  'check/clx-check.c',
  'clx-pipeline-build.c',
  'clx-pipeline-state.c',
  'clx-pipeline.c',
  'clx-port.c',
  'describe/clx-description.c',
  'describe/clx-json-form.c',
  'describe/clx-json.c',
  'describe/clx-pipeline-builder.c',
  'describe/clx-pipeline-file.c',
  'describe/clx-pipeline-load.c',
  'run/clx-explanation.c',
  'run/clx-inputs.c',
  'run/clx-pipeline-result.c',
  'run/clx-pipeline-statistics.c',
  'run/clx-plan-build.c',
  'run/clx-plan-cache.c',
  'run/clx-plan-executor.c',
  'run/clx-plan-source.c',
  'run/clx-progress.c',
  'run/clx-run.c',
  'run/clx-stopwatch.c',
  'stream/clx-stream-attempt.c',
  'stream/clx-stream-item.c',
  'stream/clx-stream-queue.c',
  'stream/clx-stream-request.c',
  'stream/clx-stream.c',
)

if have_preview
  layer_headers += files('preview/clx-preview.h')
  layer_sources += files(
    'preview/clx-flow.c',
    'preview/clx-input-copy.c',
    'preview/clx-joint-result.c',
    'preview/clx-preview-plan.c',
    'preview/clx-preview-run.c',
    'preview/clx-preview-state.c',
    'preview/clx-preview.c',
    'preview/clx-property-watch.c',
    'preview/clx-segments.c',
    'preview/clx-slice.c',
  )
endif
