# @package _global_
data:
  _target_: graphbench.data.collections.Collections
  source: ${data.target}
