"""A node's degree as its input."""

from dataclasses import dataclass

import torch
from torch import Tensor

from graphbench.features.base import Feature
from graphbench.graph import Graph
from graphbench.ranges import TwoOrMore


@dataclass(frozen=True, kw_only=True)
class Degree(Feature):
    """One-hot. Degrees of `width - 1` and more share the last column."""

    width: TwoOrMore

    def __call__(self, graph: Graph) -> Tensor:
        column = graph.degree.clamp(max=self.width - 1)[:, None]
        return torch.zeros(graph.num_nodes, self.width, device=graph.device).scatter_(1, column, 1)


@dataclass(frozen=True, kw_only=True)
class LogDegree(Feature):
    """log(1 + degree), which has no cap."""

    def __call__(self, graph: Graph) -> Tensor:
        return graph.degree.float().log1p()[:, None]
