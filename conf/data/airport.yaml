# @package _global_
data:
  _target_: graphbench.data.airport.Airport
  source: europe
  target: [europe, usa, brazil]
