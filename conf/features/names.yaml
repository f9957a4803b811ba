names:
  _target_: graphbench.features.names.Names
  width: 256   # a model's embedding is cut to at most this
  model: null  # such as sentence-transformers/all-MiniLM-L6-v2; null hashes character n-grams
