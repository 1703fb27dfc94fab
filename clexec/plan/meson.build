layer_headers = []

layer_sources = files(
  'clx-balance.c',
  'clx-candidates.c',
  'clx-graph.c',
  'clx-links.c',
  'clx-liveness.c',
  'clx-merge.c',
  'clx-order.c',
  'clx-placement.c',
  'clx-range.c',
  'clx-search.c',
  'clx-slots.c',
  'clx-work-size.c',
)
