programs = ['balance', 'fuse', 'order', 'placement', 'work-size']
layer_test_deps = []
