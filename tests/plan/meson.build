programs = ['balance', 'merge', 'order', 'placement']
layer_test_deps = []
