# @package _global_
# Merge the runs under a folder into tables, tests and figures for a paper, and one HTML page.
#   graphbench report runs=outputs
#   graphbench report runs=outputs rows=source columns=target metric=auroc
command:
  _target_: graphbench.cli.report.Report

runs: outputs  # a folder, or a list of them
# A side of the table is a key or a list of keys, such as encoder, source, task.shots or metric.
# Whatever else varies gets a table each.
rows: null       # null is the methods
columns: null    # null is the targets
metric: null     # a name, or a list for a table each; null is each target's leading metric
reference: null  # the method tested against the others, such as egi or [egi,gin]; null is the best
