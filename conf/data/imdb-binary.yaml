# @package _global_
defaults:
  - /shared/collection
  - _self_
  - override /task: graph
  - override /preset: graphs

data:
  target: imdb-binary

published:
  credit: Morris et al., TUDataset, 2020, and its sources
  networks:
    imdb-binary:
      reader: gin
      graph: gin_format/IMDBBINARY.txt
  files:
    gin_format/IMDBBINARY.txt:
      url: https://raw.githubusercontent.com/muhanzhang/pytorch_DGCNN/50f504131ca66382f3f078ae98e59aa3ae35b795/data/IMDBBINARY/IMDBBINARY.txt
      sha256: 1068c698677c07c04f3ad56fc4a175cb2161523c840abfdaf50e101ecc30504f
