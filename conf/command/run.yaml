# @package _global_
# Pre-train, transfer and score, beside the controls.
command:
  _target_: graphbench.cli.run.Run
