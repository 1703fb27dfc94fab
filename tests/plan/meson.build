programs = ['balance', 'merge', 'order', 'placement', 'work-size']
layer_test_deps = []
