# @package _global_
# Run a paper's table and print our numbers beside the published ones.
#   graphbench reproduce                       lists the tables
#   graphbench reproduce table=egi-airport
# Other settings that you type apply to every run, and the table says so.
command:
  _target_: graphbench.cli.reproduce.Reproduce

table: null
quick: false  # a small version, labelled as such, in a minute or two
