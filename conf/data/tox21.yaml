# @package _global_
# Twelve assays of toxicity, with gaps. Needs the extra molecules.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /task: graph
  - override /preset: molecules

data:
  target: tox21

published:
  credit: Wu et al., MoleculeNet, 2018, and its sources
  networks:
    tox21:
      graph: molecules/tox21.csv
      options:
        label_column: [NR-AR, NR-AR-LBD, NR-AhR, NR-Aromatase, NR-ER, NR-ER-LBD, NR-PPAR-gamma, SR-ARE,
          SR-ATAD5, SR-HSE, SR-MMP, SR-p53]
  files:
    molecules/tox21.csv:
      url: https://raw.githubusercontent.com/GLambard/Molecules_Dataset_Collection/beb35cd0b76db5adef6cb1fa55807e4cd309aaed/originals/tox21.csv
      sha256: 7d7e7facd853a63e79ddce4e9c3fcb7a0d83a1c300b603031c0f2c64fbe77761
