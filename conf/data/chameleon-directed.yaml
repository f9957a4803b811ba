# @package _global_
# Wikipedia pages on chameleons, labelled by their traffic, with the links' direction.
# Its duplicate nodes flatter every method; chameleon-filtered-directed has none.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: sage
  - override /probe: converged
  - override /preset: standard

data:
  target: chameleon-directed

published:
  credit: Rozemberczki et al., 2021; split by Pei et al., ICLR 2020; the files are from Platonov et al., ICLR 2023
  networks:
    chameleon-directed:
      graph: heterophilous/chameleon_directed.npz
      options: {directed: true}
  files:
    heterophilous/chameleon_directed.npz:
      url: https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/chameleon_directed.npz
      sha256: 34aea6b6888063544232100d53d4aa7e87e37953ec8dd3a7092afb25bb2f0328
