programs = ['analysis', 'assemble', 'group', 'preprocess']
layer_test_deps = []
