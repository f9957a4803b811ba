# @package _global_
# Run a paper's table and print our numbers beside the published ones.
#   graphbench reproduce                                     lists the tables
#   graphbench reproduce table=egi-airport
#   graphbench reproduce table=gin full=true dry_run=true    the core-hours of the paper's budget
#   graphbench reproduce table=gin full=true rows=[mutag,ptc] columns=[gin-0*]
#   graphbench reproduce table=egi-airport "add={Mine: {pretrain: dgi, encoder.width: 64}}"
# Other settings that you type apply to every run, and the table says so. One with several values
# is chosen on validation data.
command:
  _target_: graphbench.cli.reproduce.Reproduce

table: null
quick: false   # a small version, labelled as such, in a minute or two
full: false    # the paper's own budget, seeds and grid
rows: null     # only these; case and punctuation do not matter, and * stands for any text
columns: null
add: null      # your own methods by name, each with its settings; like names one to start from
