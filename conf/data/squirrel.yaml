# @package _global_
# Wikipedia pages on squirrels, labelled by their traffic.
# Its duplicate nodes flatter every method; squirrel-filtered has none.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: sage
  - override /probe: converged
  - override /preset: standard

data:
  target: squirrel

published:
  credit: Rozemberczki et al., 2021; split by Pei et al., ICLR 2020; the files are from Platonov et al., ICLR 2023
  networks:
    squirrel:
      graph: heterophilous/squirrel.npz
      options: {directed: false}
  files:
    heterophilous/squirrel.npz:
      url: https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/squirrel.npz
      sha256: d436e3b42c0546b105241c0ab0766097074e68e55f67b133eeb9b0162e55cbd9
