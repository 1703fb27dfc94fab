programs = ['analysis', 'assemble', 'group']
layer_test_deps = []
