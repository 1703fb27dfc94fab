programs = ['analysis']
layer_test_deps = []
