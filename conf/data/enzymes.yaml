# @package _global_
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /task: graph
  - override /preset: graphs

data:
  target: enzymes

published:
  credit: Morris et al., TUDataset, 2020, and its sources
  networks:
    enzymes:
      reader: tu
      graph: tu/ENZYMES/
    enzymes-100:  # the graphs of ID-GNN's node and link tasks
      reader: tu-sample
      graph: tu/ENZYMES/
  files:
    tu/ENZYMES/ENZYMES_A.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/ENZYMES/ENZYMES_A.txt
      sha256: 5553c84f8f562f3e199dfd27192174f485e85c44c1357661098668937a739cbf
    tu/ENZYMES/ENZYMES_graph_indicator.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/ENZYMES/ENZYMES_graph_indicator.txt
      sha256: 95ba0fa47eba6f02e6b754a215dc66d5b49de3f45f57a128514301a8d7ed5f46
    tu/ENZYMES/ENZYMES_graph_labels.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/ENZYMES/ENZYMES_graph_labels.txt
      sha256: 04743e08967e61e65cdacbb90f8df6ee53742b3d2e7b84675b85ebac70506856
    tu/ENZYMES/ENZYMES_node_labels.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/ENZYMES/ENZYMES_node_labels.txt
      sha256: 8263eb9b64efa231a5886343483ccfc0342f2407014763a8f738fd51c32ce770
