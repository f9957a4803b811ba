# @package _global_
# Compare sources to pre-train on. With labels it tries each; without, it gives only figures.
#   graphbench rank data=file data.source=candidates/ data.target=mine.csv
defaults:
  - /shared/gap@gap
command:
  _target_: graphbench.cli.rank.Rank

# Any of validation, size, gap, degree, coverage, embedding-rank and logme. Only validation, which
# needs labels, gives advice.
estimators: [validation, size, coverage, gap, degree]
brief_epochs: 10  # of pre-training, for embedding-rank and logme
