# @package _global_
# Check an encoder and an objective, such as your own, in seconds.
#   graphbench check --config-dir my_methods pretrain=mine
command:
  _target_: graphbench.cli.check.Check
