# @package _global_
defaults:
  - /shared/finetune@transfer
  - _self_

transfer:
  _target_: graphbench.transfer.finetune.JointFinetune
  weight: 1.0  # of the pre-training loss
