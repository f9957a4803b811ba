# @package _global_
# Whether a molecule crosses the blood-brain barrier. Needs the extra molecules.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /task: graph
  - override /preset: molecules

data:
  target: bbbp

published:
  credit: Wu et al., MoleculeNet, 2018, and its sources
  networks:
    bbbp:
      graph: molecules/BBBP.csv
      options:
        id_column: num
        label_column: p_np
  files:
    molecules/BBBP.csv:
      url: https://raw.githubusercontent.com/GLambard/Molecules_Dataset_Collection/beb35cd0b76db5adef6cb1fa55807e4cd309aaed/originals/BBBP.csv
      sha256: d07a38487aeac5cee5508413e468043ef3097451d2a112701c2d60be9ec6b662
