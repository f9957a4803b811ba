# @package _global_
# Merge every run under a folder into CSV, Markdown, LaTeX and one HTML page.
#   graphbench report runs=outputs
command:
  _target_: graphbench.cli.report.Report

runs: outputs  # a folder, or a list of them
