# @package _global_
# Co-authors in physics, labelled by field.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: gcn
  - override /probe: converged
  - override /preset: standard

data:
  target: coauthor-physics

published:
  credit: Shchur et al., 2018
  networks:
    coauthor-physics:
      graph: attributed/coauthor_phy.npz
      options: {directed: false}
  files:
    attributed/coauthor_phy.npz:
      url: https://raw.githubusercontent.com/EdisonLeeeee/GraphData/e766147ccf09e2e29ea449a4029482c21a93aa7d/datasets/coauthor_phy.npz
      sha256: 121a85ee9fac9859693e649d3e9f3561e3a23a9aa4d8e8951e9e3eec8e9b52ef
