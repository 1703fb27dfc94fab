programs = [
  'analyse/analysis',
  'generate/group',
  'parse/assemble',
  'parse/preprocess',
  'parse/types',
]
layer_test_deps = []
