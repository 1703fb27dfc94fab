programs = ['real-kernels']
layer_test_deps = []
