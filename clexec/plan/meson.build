layer_headers = []

layer_sources = files(
  'clx-balance.c',
  'clx-candidates.c',
  'clx-check-written.c',
  'clx-dependencies.c',
  'clx-fuse.c',
  'clx-links.c',
  'clx-list-candidates.c',
  'clx-liveness.c',
  'clx-lower.c',
  'clx-order.c',
  'clx-placement.c',
  'clx-plan.c',
  'clx-range.c',
  'clx-report.c',
  'clx-resolve-sizes.c',
  'clx-scalars.c',
  'clx-search.c',
  'clx-slots.c',
  'clx-work-size.c',
)
