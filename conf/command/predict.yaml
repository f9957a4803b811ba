# @package _global_
# Learn from your labels, predict the rest, and say how good that is. Saves the model.
#   graphbench predict data=file data.target=edges.csv data.labels=labels.csv
#   graphbench predict data=file data.target=next_month.csv model=first/model.pt
#   graphbench predict data=file data.target=edges.csv task=link
defaults:
  - override /features: [any-attributes, flows, profile]
  - override /encoder: identity
  - override /pretrain: none
  - override /probe: ensemble
  - override /transfer: blend
command:
  _target_: graphbench.cli.predict.Predict

model: null      # a model.pt to apply, instead of learning
folds: 5         # of the cross-validation that estimates the quality
suggestions: 10  # with task=link, the most new edges for each node
format: parquet  # or csv
