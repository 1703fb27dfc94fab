programs = ['balance', 'order', 'placement']
layer_test_deps = []
