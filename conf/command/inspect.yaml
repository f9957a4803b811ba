# @package _global_
# Show what was read from the source and the target, and plot their degrees.
#   graphbench inspect data=file data.target=edges.csv data.labels=labels.csv
command:
  _target_: graphbench.cli.inspect.Inspect
