# @package _global_
# DGI's set-up for Cora and CiteSeer.
