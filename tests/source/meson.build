programs = [
  'analyse/analysis',
  'generate/group',
  'parse/assemble',
  'parse/preprocess',
]
layer_test_deps = []
