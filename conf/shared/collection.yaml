# @package _global_
data:
  _target_: graphbench.data.named.Named
  source: ${data.target}
