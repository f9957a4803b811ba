random:
  _target_: graphbench.features.uninformative.Random
  width: 32
