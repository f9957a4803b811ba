# @package _global_
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /task: graph
  - override /preset: graphs

data:
  target: proteins

published:
  credit: Morris et al., TUDataset, 2020, and its sources
  networks:
    proteins:
      reader: tu
      graph: tu/PROTEINS_full/
    proteins-100:  # the graphs of ID-GNN's node and link tasks
      reader: tu-sample
      graph: tu/PROTEINS_full/
  files:
    tu/PROTEINS_full/PROTEINS_full_A.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/PROTEINS_full/PROTEINS_full_A.txt
      sha256: 4c4b33e272fc95cac6d27ed6d5d12b9a852c8610e91fff59f8f0dbdd5a20df67
    tu/PROTEINS_full/PROTEINS_full_graph_indicator.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/PROTEINS_full/PROTEINS_full_graph_indicator.txt
      sha256: 8d4ff1e852a5c28561e9bffb44cf9490bc552b13a3b6156dd12dc7f44e9afc4a
    tu/PROTEINS_full/PROTEINS_full_graph_labels.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/PROTEINS_full/PROTEINS_full_graph_labels.txt
      sha256: c0ef9810c440775252872318d0c8adc385588e14bc4c47a2c34aa96ee3c7cdcd
    tu/PROTEINS_full/PROTEINS_full_node_labels.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/PROTEINS_full/PROTEINS_full_node_labels.txt
      sha256: f758e8ad3d6e3c026b50833d75f6f90735b94eb3345e4243707f495ca8afea8d
