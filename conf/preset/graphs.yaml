# @package _global_
# The network of the GIN paper: four layers, with every depth read out.
