# @package _global_
# Actors who appear on the same Wikipedia page.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: sage
  - override /probe: converged
  - override /preset: standard

data:
  target: actor

published:
  credit: Pei et al., ICLR 2020; the files are from Platonov et al., ICLR 2023
  networks:
    actor:
      graph: heterophilous/actor.npz
      options: {directed: false}
  files:
    heterophilous/actor.npz:
      url: https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/actor.npz
      sha256: c350eef06b2c2a9bf8218be2b57cac6d4003d0922eb597a039e9123f75817816
