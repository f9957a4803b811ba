# @package _global_
defaults:
  - override /features: names
  - override /encoder: gcn
  - override /task: relation
  - override /preset: yago

data:
  _target_: graphbench.data.knowledge.Knowledge
  triples: null  # your own file of head, relation, tail; null is YAGO3-37K
  relations: 24  # how many of the most frequent are kept

published:
  credit: YAGO3-37K by Hubert et al., 2023, from YAGO3 by Mahdisoltani et al., CIDR 2015
  networks:
    yago:
      reader: yago
      graph: yago3_37k/
  files:
    yago3_37k/ent2id.pkl:
      url: https://raw.githubusercontent.com/nicolas-hbt/benchmark-sematk/89babafa8e1d07283675f1c647cb6dcd12c15d1d/datasets/YAGO3-37K/ent2id.pkl
      sha256: be08e0df4bb701427ada59bd5015d554cfe1b2c78a7c62abce86e98bde215ac5
    yago3_37k/rel2id.pkl:
      url: https://raw.githubusercontent.com/nicolas-hbt/benchmark-sematk/89babafa8e1d07283675f1c647cb6dcd12c15d1d/datasets/YAGO3-37K/rel2id.pkl
      sha256: 11ac8105bb5d52897a5777f570ab90cca709240c545be0fedecf6a307a477f16
    yago3_37k/tail2triples.pkl:
      url: https://raw.githubusercontent.com/nicolas-hbt/benchmark-sematk/89babafa8e1d07283675f1c647cb6dcd12c15d1d/datasets/YAGO3-37K/tail2triples.pkl
      sha256: 9bd2b258d4a4f6b7b3e87744a260fdae9c0711ec4e70ee19818743c991c763a7
