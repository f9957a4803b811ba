# @package _global_
defaults:
  - /shared/collection
  - _self_
  - override /task: graph
  - override /preset: graphs

data:
  target: imdb-multi

published:
  credit: Morris et al., TUDataset, 2020, and its sources
  networks:
    imdb-multi:
      reader: gin
      graph: gin_format/IMDBMULTI.txt
  files:
    gin_format/IMDBMULTI.txt:
      url: https://raw.githubusercontent.com/muhanzhang/pytorch_DGCNN/50f504131ca66382f3f078ae98e59aa3ae35b795/data/IMDBMULTI/IMDBMULTI.txt
      sha256: f4cc1b32112303bf1b16a8351df8b8073978fdead823775fbe79e60cf94e7009
