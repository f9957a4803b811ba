# @package _global_
defaults:
  - /shared/finetune@transfer
  - _self_

transfer:
  _target_: graphbench.transfer.finetune.PostFinetune
