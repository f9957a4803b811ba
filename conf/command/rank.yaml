# @package _global_
# Say which of several sources to pre-train on, without trying them all.
#   graphbench rank data=file data.source=candidates/ data.target=mine.csv
defaults:
  - /shared/gap@gap
command:
  _target_: graphbench.cli.rank.Rank

# Any of size, gap, degree, coverage, embedding-rank and logme. The first gives the advice.
estimators: [size, coverage, gap, degree]
brief_epochs: 10  # of pre-training, for embedding-rank and logme
