# @package _global_
# Three citation graphs with the same words and the same five fields of research.
# The papers in several fields, at most 6%, keep the first.
defaults:
  - override /features: attributes
  - override /encoder: gcn

data:
  _target_: graphbench.data.named.Named
  source: acmv9
  target: [citationv1, dblpv7]

published:
  credit: Shen et al., AAAI 2020, from ArnetMiner
  networks:
    acmv9:
      graph: cross_citation/acmv9.mat
      reader: first-label
    citationv1:
      graph: cross_citation/citationv1.mat
      reader: first-label
    dblpv7:
      graph: cross_citation/dblpv7.mat
      reader: first-label
  files:
    cross_citation/acmv9.mat:
      url: https://raw.githubusercontent.com/shenxiaocam/ACDNE/b3cafed35a75c5c087d5b1ad5667a6bfaee19992/ACDNE_codes/input/acmv9.mat
      sha256: ee072387b0ea6599d9e9b4e60957b7b690aae4eb30adb3b9968a1e2c4e36cd74
    cross_citation/citationv1.mat:
      url: https://raw.githubusercontent.com/shenxiaocam/ACDNE/b3cafed35a75c5c087d5b1ad5667a6bfaee19992/ACDNE_codes/input/citationv1.mat
      sha256: 98f8f96b4d6141ad6d413bbc43116da54462e10a6b5e10d1b056202f82520c25
    cross_citation/dblpv7.mat:
      url: https://raw.githubusercontent.com/shenxiaocam/ACDNE/b3cafed35a75c5c087d5b1ad5667a6bfaee19992/ACDNE_codes/input/dblpv7.mat
      sha256: 986b5505025a188a2526be37225408bbb1eef2da8b643775ad3f7e1c12768932
