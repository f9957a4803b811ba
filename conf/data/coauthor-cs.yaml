# @package _global_
# Co-authors in computer science, labelled by field.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: gcn
  - override /probe: converged
  - override /preset: standard

data:
  target: coauthor-cs

published:
  credit: Shchur et al., 2018
  networks:
    coauthor-cs:
      graph: attributed/coauthor_cs.npz
      options: {directed: false}
  files:
    attributed/coauthor_cs.npz:
      url: https://raw.githubusercontent.com/EdisonLeeeee/GraphData/e766147ccf09e2e29ea449a4029482c21a93aa7d/datasets/coauthor_cs.npz
      sha256: 48e79e9e838aab635ca8fff852d25cb804c0d8ed79e5bae0f1a8f2d147b2188d
