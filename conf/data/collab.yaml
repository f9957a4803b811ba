# @package _global_
defaults:
  - /shared/collection
  - _self_
  - override /task: graph
  - override /preset: graphs

data:
  target: collab

published:
  credit: Morris et al., TUDataset, 2020, and its sources
  networks:
    collab:
      reader: gin
      graph: gin_format/COLLAB.zip
  files:
    gin_format/COLLAB.zip:
      url: https://raw.githubusercontent.com/yeweiysh/IHGNN/b17214636dd0a0f83b05849cc6dc9ec2ebd4efbf/data/COLLAB.zip
      sha256: 9ecf84c958ac765b9e0f878f4bd002fec20926e0c3d037cb753ab251f59b41f3
