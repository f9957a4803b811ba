# @package _global_
data:
  _target_: graphbench.data.synthetic.Synthetic
  source: forest-fire  # or barabasi-albert
  target: forest-fire
  graphs: 40
  nodes: 100
