# @package _global_
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /task: graph
  - override /preset: graphs

data:
  target: nci1

published:
  credit: Morris et al., TUDataset, 2020, and its sources
  networks:
    nci1:
      reader: tu
      graph: tu/NCI1/
  files:
    tu/NCI1/NCI1_A.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/NCI1/NCI1_A.txt
      sha256: 2c028eda59a5fe96e2265a63d9ac236901bd9a7dc658498be13cd704a703076d
    tu/NCI1/NCI1_graph_indicator.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/NCI1/NCI1_graph_indicator.txt
      sha256: ffe5acfa754b057d5ce0dc725c5aadb631628161886cc040d38c719635257dc5
    tu/NCI1/NCI1_graph_labels.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/NCI1/NCI1_graph_labels.txt
      sha256: fae44681e70113f496256ae87eaac33b7836e3a97fe8e023933b84fde6a5c8a2
    tu/NCI1/NCI1_node_labels.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/NCI1/NCI1_node_labels.txt
      sha256: dc0a22b6cbff0c939de00373e823977ba32b358f560e4288d7602f7b51407ee2
