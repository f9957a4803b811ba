# @package _global_
# Who rated whom, how and when, on a Bitcoin market. The labels were derived from the ratings.
defaults:
  - override /features: [any-attributes, flows, degree, log-degree]
  - override /probe: converged
  - override /preset: own

data:
  _target_: graphbench.data.named.Named
  source: ${data.target}
  target: bitcoin-otc

published:
  credit: Kumar et al., ICDM 2016 and WSDM 2018
  networks:
    bitcoin-otc:
      graph: bitcoin_otc/otc_network.csv
      labels: bitcoin_otc/otc_gt.csv
      options: {directed: true, ends: [1, 2], edge_values: [3], time: 4}
  files:
    bitcoin_otc/otc_gt.csv:
      url: https://raw.githubusercontent.com/fpour/TGBase/ec3e4c8757d657fff5a8b2d20455a02a71ed993d/data/otc/otc_gt.csv
      sha256: 73dab2edf3004b112cedaf75cbc4c953981798bfaa83eac3fa5bac2d59a3d040
    bitcoin_otc/otc_network.csv:
      url: https://raw.githubusercontent.com/fpour/TGBase/ec3e4c8757d657fff5a8b2d20455a02a71ed993d/data/otc/otc_network.csv
      sha256: 76bd9d8f1d3ff9a1813d9fc8e6902a0ee4d0a2f8c1003842dbc9ec79149ab60c
