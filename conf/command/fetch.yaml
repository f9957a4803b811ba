# @package _global_
# Download the named data sets ahead of time, for machines that are offline.
#   graphbench fetch                 all of them, about 30 MB
#   graphbench fetch data=airport
# They go into the folder GRAPHBENCH_DATA, by default in your cache folder.
command:
  _target_: graphbench.cli.fetch.Fetch
