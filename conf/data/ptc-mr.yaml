# @package _global_
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /task: graph
  - override /preset: graphs

data:
  target: ptc-mr

published:
  credit: Morris et al., TUDataset, 2020, and its sources
  networks:
    ptc-mr:
      reader: tu
      graph: tu/PTC_MR/
  files:
    tu/PTC_MR/PTC_MR_A.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/PTC_MR/PTC_MR_A.txt
      sha256: f79523ff94dfbef539e5602a8ac1931a50a2800f33fa1d30e5e31725289b5202
    tu/PTC_MR/PTC_MR_edge_labels.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/PTC_MR/PTC_MR_edge_labels.txt
      sha256: acee2f93b52175a329009dc837bea9db7c2a121c2ef0b1587b38bbe6fc9b8177
    tu/PTC_MR/PTC_MR_graph_indicator.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/PTC_MR/PTC_MR_graph_indicator.txt
      sha256: d52754f3cbc54e29324f884b4c17200c16e06db0c499afae300b4fa1bb6d794b
    tu/PTC_MR/PTC_MR_graph_labels.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/PTC_MR/PTC_MR_graph_labels.txt
      sha256: 64210accbe4c6c027535b1294e0da652b1f539667f7a2d4bf5121dcd8b00a224
    tu/PTC_MR/PTC_MR_node_labels.txt:
      url: https://raw.githubusercontent.com/sunfanyunn/InfoGraph/1f286d5cc48c1ea142dd6fa9d9ef5a449a09cf08/data/PTC_MR/PTC_MR_node_labels.txt
      sha256: cc50d1e1c5f4c98b2100cf50c5ddd88ff28b419a9180d531046b75ce22983235
