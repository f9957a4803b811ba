degree:
  _target_: graphbench.features.degree.Degree
  width: 32  # one-hot; larger degrees share the last column
