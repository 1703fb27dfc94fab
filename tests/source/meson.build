programs = [
  'analyse/analysis',
  'generate/group',
  'generate/stage-cost',
  'instrument/instrument',
  'parse/assemble',
  'parse/preprocess',
  'parse/types',
  'region/mappings',
  'vectorise/widen',
]
layer_test_deps = []
