# @package _global_
# Pre-train, or load a checkpoint, and write vectors keyed by your ids. Needs no labels.
#   graphbench embed data=file data.target=edges.csv recipe=best
#   graphbench embed data=file data.target=next_month.csv checkpoint=first/encoder.pt
command:
  _target_: graphbench.cli.embed.Embed
transfer:
  batch_norm: source  # so that the vectors of different graphs can be compared

level: nodes     # or graphs: one vector for each whole graph
format: parquet  # parquet, npz or csv
neighbours: null # also write this many of each node's most similar nodes
