profile:
  _target_: graphbench.features.structure.Profile
