# @package _global_
# Users' own graphs.
