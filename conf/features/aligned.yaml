# Each graph's own attributes, brought to one width. The default where columns do not match.
aligned:
  _target_: graphbench.features.aligned.Aligned
  width: 64
  # smoothness turns the principal components into the axes on which neighbours agree most;
  # sorted only reorders them by that; svd leaves them as they come
  axes: smoothness
