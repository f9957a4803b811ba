# @package _global_
# The EGI gap between each source and each target: how unlike their ego-graphs are.
#   graphbench gap data=airport
#   graphbench gap data=file data.source=candidates/ data.target=mine.csv gap.stderr=0.005
defaults:
  - /shared/gap@gap
command:
  _target_: graphbench.cli.gap.GapCommand
