# The attributes, if there are any. Those that the source lacks join the encoder's output.
any-attributes:
  _target_: graphbench.features.attributes.AnyAttributes
  scaling: auto  # as for features=attributes
