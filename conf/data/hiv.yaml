# @package _global_
# Whether a molecule inhibits the replication of HIV. Needs the extra molecules.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /task: graph
  - override /preset: molecules

data:
  target: hiv

published:
  credit: Wu et al., MoleculeNet, 2018, and its sources
  networks:
    hiv:
      graph: molecules/HIV.csv
      options:
        label_column: HIV_active
  files:
    molecules/HIV.csv:
      url: https://raw.githubusercontent.com/GLambard/Molecules_Dataset_Collection/beb35cd0b76db5adef6cb1fa55807e4cd309aaed/originals/HIV.csv
      sha256: 54713c3205055055ea4214e8c4b0d22d93af7e54ad2c48f4edc866e161e57262
