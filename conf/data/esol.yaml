# @package _global_
# Solubility in water. Needs the extra molecules.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /task: graph
  - override /preset: molecules

data:
  target: esol

published:
  credit: Wu et al., MoleculeNet, 2018, and its sources
  networks:
    esol:
      graph: molecules/delaney-processed.csv
      options:
        label_column: measured log solubility in mols per litre
  files:
    molecules/delaney-processed.csv:
      url: https://raw.githubusercontent.com/deepchem/deepchem/fbe3b911a94a6eb8c84c1a9e7ac67a472c49ea80/datasets/delaney-processed.csv
      sha256: 8c06a76f0c6487d29ab0f903e6a7a7139f189ab3c1178f159c8be8964602f189
