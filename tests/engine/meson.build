programs = ['arguments', 'images', 'ordering', 'work-sizes']
layer_test_deps = []
