"""Deep Divergence Graph Kernels (Al-Rfou, Zelle and Perozzi, WWW 2019)."""
