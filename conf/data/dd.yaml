# @package _global_
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /task: graph
  - override /preset: graphs

data:
  target: dd

published:
  credit: Morris et al., TUDataset, 2020, and its sources
  networks:
    dd:
      reader: gin
      graph: gin_format/DD.zip
  files:
    gin_format/DD.zip:
      url: https://raw.githubusercontent.com/yeweiysh/IHGNN/b17214636dd0a0f83b05849cc6dc9ec2ebd4efbf/data/DD.zip
      sha256: 0ce3eca1f096ce77ff6fb2287b2b45d0d6991ca1f15734fc873a1003ac79c34d
