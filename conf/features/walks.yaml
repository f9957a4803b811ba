walks:
  _target_: graphbench.features.structure.Walks
  length: 4  # of the longest closed walk
