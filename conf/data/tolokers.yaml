# @package _global_
# Crowd workers who shared a task, labelled by whether they were banned.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: sage
  - override /probe: converged
  - override /preset: standard

data:
  target: tolokers

published:
  credit: Platonov et al., ICLR 2023
  networks:
    tolokers:
      graph: heterophilous/tolokers.npz
      options: {directed: false}
  files:
    heterophilous/tolokers.npz:
      url: https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/tolokers.npz
      sha256: dacf3ac94cec53d03cd2adb5255c08b33dee1656c33ca8164a464bd9450a1667
