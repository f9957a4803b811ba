# @package _global_
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /task: graph
  - override /preset: graphs

data:
  target: ptc

published:
  credit: Morris et al., TUDataset, 2020, and its sources
  networks:
    ptc:
      reader: gin
      graph: gin_format/PTC.txt
  files:
    gin_format/PTC.txt:
      url: https://raw.githubusercontent.com/muhanzhang/pytorch_DGCNN/50f504131ca66382f3f078ae98e59aa3ae35b795/data/PTC/PTC.txt
      sha256: 711729eaf2a5308752aa7c11062dd99f645f978afc400909a5927051b314ec55
