programs = []
layer_test_deps = []
