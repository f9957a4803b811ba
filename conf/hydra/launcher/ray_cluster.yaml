# A Ray cluster that is already running. hydra/launcher=ray starts one on this machine instead.
defaults:
  - ray

ray:
  init:
    address: auto
  remote:
    num_cpus: 1
