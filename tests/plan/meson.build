programs = ['balance', 'fuse', 'order', 'placement', 'plan', 'work-size']
layer_test_deps = []
