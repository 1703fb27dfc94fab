programs = [
  'analyse/analysis',
  'generate/group',
  'instrument/instrument',
  'parse/assemble',
  'parse/preprocess',
  'parse/types',
]
layer_test_deps = []
