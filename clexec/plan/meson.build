layer_headers = []
layer_sources = []
