constant:
  _target_: graphbench.features.uninformative.Constant
  width: 1
