eigenvectors:
  _target_: graphbench.features.eigenvectors.Eigenvectors
  width: 8
