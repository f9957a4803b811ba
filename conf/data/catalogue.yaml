# @package _global_
# Small networks of many kinds; a wrong name lists them all.
data:
  _target_: graphbench.data.catalogue.Catalogue
  source: ba-large
  target: [forest-fire, barabasi-albert, europe, ovarian_def, mutag, ptc-mr]
