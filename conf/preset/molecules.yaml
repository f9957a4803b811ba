# @package _global_
# A small GINE, after Hu et al., ICLR 2020, who use five layers of width 300.
