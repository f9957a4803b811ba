log-degree:
  _target_: graphbench.features.degree.LogDegree
