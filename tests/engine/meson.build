programs = ['arguments', 'checked', 'images', 'ordering', 'work-sizes']
layer_test_deps = []
