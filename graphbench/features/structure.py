"""Inputs that describe a node's place in the structure, and so mean the same in any graph."""

from dataclasses import dataclass

import torch
from torch import Tensor

from graphbench.features.base import Feature
from graphbench.graph import Graph
from graphbench.graph.centrality import clustering, core_number, pagerank
from graphbench.graph.propagation import neighbours
from graphbench.graph.walks import closed_walks, triangles, two_hop_reach
from graphbench.ranges import Fraction, TwoOrMore

PROFILE_WIDTH = 11


@dataclass(frozen=True, kw_only=True)
class PageRank(Feature):
    """The log of a node's PageRank relative to its graph's average."""

    damping: Fraction

    def __call__(self, graph: Graph) -> Tensor:
        return pagerank(graph, self.damping).log()[:, None]


@dataclass(frozen=True, kw_only=True)
class Walks(Feature):
    """log(1 + the closed walks from a node) for each length from 2 to `length`."""

    length: TwoOrMore

    def __call__(self, graph: Graph) -> Tensor:
        return closed_walks(graph, self.length, "features.walks.length").log1p()


@dataclass(frozen=True, kw_only=True)
class Profile(Feature):
    """Eleven columns: the clustering coefficient, then log(1 + value) of degree, PageRank, core
    number, triangles, two-hop reach, and the neighbours' least, greatest, mean and total degree
    and its standard deviation.
    """

    def __call__(self, graph: Graph) -> Tensor:
        return graph.cached("profile", lambda: self._of(graph))

    def _of(self, graph: Graph) -> Tensor:
        degree = graph.degree.double()[:, None]
        least, greatest = neighbours(graph, torch.cat([-degree, degree], dim=1), "max").T
        mean, square = neighbours(graph, torch.cat([degree, degree**2], dim=1), "mean").T
        deviation = (square - mean**2).clamp(min=0).sqrt()
        own = [
            degree[:, 0],
            pagerank(graph),
            core_number(graph),
            triangles(graph),
            two_hop_reach(graph),
        ]
        around = [-least, greatest, mean, mean * degree[:, 0], deviation]
        return torch.stack(
            [clustering(graph), *(each.double().log1p() for each in own + around)], 1
        )
