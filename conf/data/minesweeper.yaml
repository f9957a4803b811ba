# @package _global_
# A grid in which a fifth of the cells are mines.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: sage
  - override /probe: converged
  - override /preset: standard

data:
  target: minesweeper

published:
  credit: Platonov et al., ICLR 2023
  networks:
    minesweeper:
      graph: heterophilous/minesweeper.npz
      options: {directed: false}
  files:
    heterophilous/minesweeper.npz:
      url: https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/minesweeper.npz
      sha256: e664c8dacf1e8ac466c2c09ed4b237bd2c5541f47a6eae9c6092cb87f16412b3
