# @package _global_
# Amazon's photo products that are bought together, labelled by category.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: gcn
  - override /probe: converged
  - override /preset: standard

data:
  target: photo

published:
  credit: Shchur et al., 2018
  networks:
    photo:
      graph: attributed/amazon_photo.npz
      options: {directed: false}
  files:
    attributed/amazon_photo.npz:
      url: https://raw.githubusercontent.com/EdisonLeeeee/GraphData/e766147ccf09e2e29ea449a4029482c21a93aa7d/datasets/amazon_photo.npz
      sha256: f0552bc8bcdb103c25b07cf4619bd9458af435c0728dc8366e86ffb912018c25
