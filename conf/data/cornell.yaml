# @package _global_
# The web pages of a university department, labelled by kind.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: sage
  - override /probe: converged
  - override /preset: standard

data:
  target: cornell

published:
  credit: Pei et al., ICLR 2020; the files are from Platonov et al., ICLR 2023
  networks:
    cornell:
      graph: heterophilous/cornell.npz
      options: {directed: false}
  files:
    heterophilous/cornell.npz:
      url: https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/cornell.npz
      sha256: 684c54ba3daa13b0ba1f04a3d6dd1b1175c1ae9bdeb982851fd4ff96d3aac298
