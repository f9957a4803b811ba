"""Exact node statistics, vectorised. Each is computed within a node's own member graph."""

import torch
from torch import Tensor

from graphbench.graph.graph import Graph
from graphbench.graph.propagation import neighbours

BLOCK_VALUES = 2**22  # how many values a dense block of searches may hold


def betweenness(graph: Graph) -> Tensor:
    """Brandes's algorithm, with a block of breadth-first searches a step. Not normalised."""
    n = graph.num_nodes
    total = torch.zeros(n, dtype=torch.float64, device=graph.device)
    for starts in graph.all_nodes.split(max(1, BLOCK_VALUES // n)):
        paths = (graph.all_nodes[:, None] == starts).double()
        levels = [paths > 0]
        while levels[-1].any():
            new = neighbours(graph, paths * levels[-1]) * (paths == 0)
            paths += new
            levels.append(new > 0)
        dependency = torch.zeros_like(paths)
        for depth in range(len(levels) - 2, 1, -1):
            share = levels[depth] * (1 + dependency) / paths.clamp(min=1)
            dependency += levels[depth - 1] * paths * neighbours(graph, share)
        total += dependency.sum(1)
    return total / 2
