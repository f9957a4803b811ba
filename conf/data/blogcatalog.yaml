# @package _global_
# Bloggers and their contacts, labelled by interest.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: gcn
  - override /probe: converged
  - override /preset: standard

data:
  target: blogcatalog

published:
  credit: Huang et al., WSDM 2017
  networks:
    blogcatalog:
      graph: attributed/blogcatalog.npz
      options: {directed: false}
  files:
    attributed/blogcatalog.npz:
      url: https://raw.githubusercontent.com/EdisonLeeeee/GraphData/e766147ccf09e2e29ea449a4029482c21a93aa7d/datasets/blogcatalog.npz
      sha256: 21d5615b050f11e86941853fe9ccf34f3602c65e20f57c981a7b6517a66ff484
