# Embeddings made elsewhere, given as data.attributes.
precomputed:
  _target_: graphbench.features.attributes.Attributes
  scaling: none
