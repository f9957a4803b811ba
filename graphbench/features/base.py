"""What a feature is, and how several are joined."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import torch
from torch import Tensor

from graphbench.graph import Graph, Rows
from graphbench.graph.rows import compact, constant


class Feature(ABC):
    """A frozen dataclass of settings: equal settings share one result on a graph."""

    @abstractmethod
    def __call__(self, graph: Graph) -> Tensor:
        """[nodes, width], from the whole graph and never from a sample."""


@dataclass(frozen=True)
class Inputs:
    """Features side by side."""

    features: tuple[Feature, ...]

    def __call__(self, graph: Graph) -> Rows:
        def compute() -> Rows:
            columns = [feature(graph).float().to(graph.device) for feature in self.features]
            return constant(compact(columns[0] if len(columns) == 1 else torch.cat(columns, dim=1)))

        return graph.cached(self, compute)
