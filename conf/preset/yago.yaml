# @package _global_
# Relation prediction in a knowledge graph.
