# @package _global_
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /task: graph
  - override /preset: graphs

data:
  target: mutag

published:
  credit: Morris et al., TUDataset, 2020, and its sources
  networks:
    mutag:
      reader: tu
      graph: tu/MUTAG/
  files:
    tu/MUTAG/MUTAG_A.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/MUTAG/MUTAG_A.txt
      sha256: d9656ca7493f3445d737c711710bb36fd432dddd1c0ea32e1d4713c86ebd28e2
    tu/MUTAG/MUTAG_edge_labels.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/MUTAG/MUTAG_edge_labels.txt
      sha256: 4669ce755075ff86c3240709345745886400908fa637a49310459b9c267b3e56
    tu/MUTAG/MUTAG_graph_indicator.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/MUTAG/MUTAG_graph_indicator.txt
      sha256: 7d520a4d6c7961c0cdeabe076d8fe27e795b6d373485c9a2b744987e560a2056
    tu/MUTAG/MUTAG_graph_labels.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/MUTAG/MUTAG_graph_labels.txt
      sha256: a1518ea39ba3426bd42f57396b9c4baffe68e9adc718caeeab0119c6591a5f2c
    tu/MUTAG/MUTAG_node_labels.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/MUTAG/MUTAG_node_labels.txt
      sha256: 678f429965490e84dd27713017538c995fc05d1621beac910848b600015ee863
