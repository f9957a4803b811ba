# @package _global_
# ID-GNN's generated sets.
