# @package _global_
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /task: graph
  - override /preset: graphs

data:
  target: bzr

published:
  credit: Morris et al., TUDataset, 2020, and its sources
  networks:
    bzr:
      reader: tu
      graph: tu/BZR/
  files:
    tu/BZR/BZR_A.txt:
      url: https://raw.githubusercontent.com/tvayer/FGW/3d2128a5e4e2cb8ed8a272295feff13641a36cef/data/BZR/BZR_A.txt
      sha256: ff3fea72cbb9c7791892f1f44a7f04d90c7c5ceab6a72f1208da135d247b543b
    tu/BZR/BZR_graph_indicator.txt:
      url: https://raw.githubusercontent.com/tvayer/FGW/3d2128a5e4e2cb8ed8a272295feff13641a36cef/data/BZR/BZR_graph_indicator.txt
      sha256: 7be0ae28ac3ce0ea0735242dc31ca8e25fba6f61e75af9f49c2c86fa21bf4712
    tu/BZR/BZR_graph_labels.txt:
      url: https://raw.githubusercontent.com/tvayer/FGW/3d2128a5e4e2cb8ed8a272295feff13641a36cef/data/BZR/BZR_graph_labels.txt
      sha256: ba3c70e696ca733371e43444551df8402a90711e1f9d964c400461f50a762b03
    tu/BZR/BZR_node_labels.txt:
      url: https://raw.githubusercontent.com/tvayer/FGW/3d2128a5e4e2cb8ed8a272295feff13641a36cef/data/BZR/BZR_node_labels.txt
      sha256: 3fa5cea6c33294f4a4fb1fe9ce70a9fe42045f7d555763fb40d99456766e4ba5
