# @package _global_
# The standard graphs with attributes: their own splits if they have any, and a small encoder.
