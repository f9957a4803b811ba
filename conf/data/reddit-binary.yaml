# @package _global_
defaults:
  - /shared/collection
  - _self_
  - override /task: graph
  - override /preset: graphs

data:
  target: reddit-binary

published:
  credit: Morris et al., TUDataset, 2020, and its sources
  networks:
    reddit-binary:
      reader: gin
      graph: gin_format/REDDIT-BINARY.zip
  files:
    gin_format/REDDIT-BINARY.zip:
      url: https://raw.githubusercontent.com/yeweiysh/IHGNN/b17214636dd0a0f83b05849cc6dc9ec2ebd4efbf/data/REDDIT-BINARY.zip
      sha256: c45536bdd84db7a4913fd6a45ae7616a12a02bf1f444a4effbce903524d62121
