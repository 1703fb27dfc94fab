programs = ['arguments']
layer_test_deps = []
