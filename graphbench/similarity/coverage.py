"""Cheap descriptions of a graph's ego-graphs, and two ways of comparing them."""

import torch
from torch import Tensor

from graphbench.graph import Graph
from graphbench.graph.sampling import sample_neighbours
from graphbench.randomness import Stream

SAMPLE, FANOUT = 2048, 32
QUANTILES = 1000


def degree_distance(source: Graph, target: Graph) -> float:
    """The earth mover's distance between the distributions of log(1 + degree)."""

    def quantiles(graph: Graph) -> Tensor:
        places = ((torch.arange(QUANTILES).double() + 0.5) * graph.num_nodes / QUANTILES).long()
        return graph.cached(
            "degree quantiles", lambda: graph.degree.sort().values[places].double().log1p()
        )

    return float((quantiles(source) - quantiles(target)).abs().mean())


def signatures(graph: Graph, seed: int) -> Tensor:
    """For a sample of nodes, the logs of their degree and of their neighbours' mean and top one."""

    def sample() -> Tensor:
        with Stream(seed, "signatures"):
            nodes = torch.randperm(graph.num_nodes)[:SAMPLE]
            others, filled = sample_neighbours(graph.adjacency, nodes, FANOUT)
        around = graph.degree[others].float().log1p() * filled
        mean = around.sum(1) / filled.sum(1).clamp(min=1)
        return torch.stack([graph.degree[nodes].float().log1p(), mean, around.amax(1)], dim=1)

    return graph.cached(("signatures", seed), sample)


def uncovered(source: Graph, target: Graph, seed: int) -> float:
    """How far a target's ego-graph is from the most similar one in the source, on average.

    Unlike a distance between distributions, it does not punish a source for holding more.
    """
    distances = torch.cdist(
        signatures(target, seed),
        signatures(source, seed),
        compute_mode="donot_use_mm_for_euclid_dist",
    )
    return float(distances.amin(1).mean())
