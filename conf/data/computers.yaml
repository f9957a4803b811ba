# @package _global_
# Amazon's computer products that are bought together, labelled by category.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: gcn
  - override /probe: converged
  - override /preset: standard

data:
  target: computers

published:
  credit: Shchur et al., 2018
  networks:
    computers:
      graph: attributed/amazon_cs.npz
      options: {directed: false}
  files:
    attributed/amazon_cs.npz:
      url: https://raw.githubusercontent.com/EdisonLeeeee/GraphData/e766147ccf09e2e29ea449a4029482c21a93aa7d/datasets/amazon_cs.npz
      sha256: bffa1720ee30487a6f10f2ad57741d1a401d89a31a6a4c5c6de1ba42a1f2a0e0
