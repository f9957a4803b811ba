"""Node statistics, vectorised. Each is computed within a node's own member graph."""

import numpy as np
import torch
from torch import Tensor

from graphbench.graph.graph import Graph
from graphbench.graph.propagation import neighbours, pool
from graphbench.graph.walks import triangles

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


def pagerank(graph: Graph, damping: float = 0.85) -> Tensor:
    """PageRank times the graph's size, so that the average node has 1 in a graph of any size."""
    matrix = graph.adjacency.to_scipy()
    degree = graph.degree.clamp(min=1).cpu().numpy()
    rank = np.ones(graph.num_nodes)
    for _ in range(int(np.log(1e-7) / np.log(damping))):
        before, rank = rank, 1 - damping + damping * (matrix @ (rank / degree))
        if np.allclose(rank, before, rtol=1e-8, atol=0):
            break
    # Spreading isolated nodes' rank evenly only rescales the solution.
    column = torch.from_numpy(rank).to(graph.device)[:, None]
    return (column / pool(graph, column, "mean")[graph.member_of]).flatten()


def clustering(graph: Graph) -> Tensor:
    degree = graph.degree.double()
    return 2 * triangles(graph) / (degree * (degree - 1)).clamp(min=1)


def core_number(graph: Graph) -> Tensor:
    """Peels off every node of the lowest degree at once, touching each edge once."""
    offsets, senders = graph.adjacency.offsets.cpu().numpy(), graph.adjacency.senders.cpu().numpy()
    degree = np.diff(offsets)
    left, core = degree.copy(), np.full(graph.num_nodes, -1)
    while len(alive := np.flatnonzero(core < 0)):
        level = left[alive].min()
        peeled = alive[left[alive] == level]
        while len(peeled):
            core[peeled] = level
            ends = degree[peeled].cumsum()
            entries = np.arange(ends[-1]) + (offsets[peeled + 1] - ends).repeat(degree[peeled])
            touched = senders[entries]
            np.subtract.at(left, touched, 1)
            peeled = np.unique(touched[(core[touched] < 0) & (left[touched] <= level)])
    return torch.from_numpy(core).to(graph.device)
