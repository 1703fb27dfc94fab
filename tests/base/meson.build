programs = ['declaration', 'number']
layer_test_deps = []
