# @package _global_
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /task: graph
  - override /preset: graphs

data:
  target: cox2

published:
  credit: Morris et al., TUDataset, 2020, and its sources
  networks:
    cox2:
      reader: tu
      graph: tu/COX2/
  files:
    tu/COX2/COX2_A.txt:
      url: https://raw.githubusercontent.com/tvayer/FGW/3d2128a5e4e2cb8ed8a272295feff13641a36cef/data/COX2/COX2_A.txt
      sha256: 243231bc10b9ce2576f7f2d3d49c74d403912bd32264c85bcfba2edeb531175f
    tu/COX2/COX2_graph_indicator.txt:
      url: https://raw.githubusercontent.com/tvayer/FGW/3d2128a5e4e2cb8ed8a272295feff13641a36cef/data/COX2/COX2_graph_indicator.txt
      sha256: 92f3610a7d32dadd60ac12292e8f047cfa88b2c15b0c20143171185e2d4329f1
    tu/COX2/COX2_graph_labels.txt:
      url: https://raw.githubusercontent.com/tvayer/FGW/3d2128a5e4e2cb8ed8a272295feff13641a36cef/data/COX2/COX2_graph_labels.txt
      sha256: 106e76e03040eb4024d6cb3ab08af914f92609b0a85a17ddc6cc48ab0e08d7f5
    tu/COX2/COX2_node_labels.txt:
      url: https://raw.githubusercontent.com/tvayer/FGW/3d2128a5e4e2cb8ed8a272295feff13641a36cef/data/COX2/COX2_node_labels.txt
      sha256: 2e7081a445a29387e9ba927724f3fe86b0c17d27033bca5e47949754a29d9759
