programs = ['declaration']
layer_test_deps = []
