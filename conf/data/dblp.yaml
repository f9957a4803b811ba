# @package _global_
# Papers and their citations, labelled by field.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: gcn
  - override /probe: converged
  - override /preset: standard

data:
  target: dblp

published:
  credit: Bojchevski and Günnemann, ICLR 2018
  networks:
    dblp:
      graph: attributed/dblp.npz
      options: {directed: false}
  files:
    attributed/dblp.npz:
      url: https://raw.githubusercontent.com/EdisonLeeeee/GraphData/e766147ccf09e2e29ea449a4029482c21a93aa7d/datasets/dblp.npz
      sha256: 733c4ec2eec712a3c2b6cf9660ba9f4e1bdf4ce27869114f1de29d8e7a5a24f5
