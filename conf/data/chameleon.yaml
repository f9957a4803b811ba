# @package _global_
# Wikipedia pages on chameleons, labelled by their traffic.
# Its duplicate nodes flatter every method; chameleon-filtered has none.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: sage
  - override /probe: converged
  - override /preset: standard

data:
  target: chameleon

published:
  credit: Rozemberczki et al., 2021; split by Pei et al., ICLR 2020; the files are from Platonov et al., ICLR 2023
  networks:
    chameleon:
      graph: heterophilous/chameleon.npz
      options: {directed: false}
  files:
    heterophilous/chameleon.npz:
      url: https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/chameleon.npz
      sha256: 4c640bd2877fc4f9f101531e2f977bc16445a54e09a5cb01178df608e552f3fd
