"""Inputs that carry nothing from one graph to another: EGI's "non-transferable" features."""

from dataclasses import dataclass

import torch
from torch import Tensor

from graphbench.features.base import Feature
from graphbench.graph import Graph
from graphbench.randomness import Stream
from graphbench.ranges import Count


@dataclass(frozen=True, kw_only=True)
class Constant(Feature):
    width: Count

    def __call__(self, graph: Graph) -> Tensor:
        return torch.ones(graph.num_nodes, self.width)


@dataclass(frozen=True, kw_only=True)
class Random(Feature):
    """Standard normal; fixed for a graph, and independent between graphs."""

    width: Count

    def __call__(self, graph: Graph) -> Tensor:
        with Stream(0, "features", graph.digest):
            return torch.randn(graph.num_nodes, self.width)
