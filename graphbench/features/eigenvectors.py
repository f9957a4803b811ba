"""Laplacian eigenvectors as inputs. They say where a node is, which differs from graph to graph."""

from dataclasses import dataclass

import torch
from torch import Tensor

from graphbench.features.base import Feature
from graphbench.graph import Graph
from graphbench.graph.spectrum import components, eigenvectors
from graphbench.ranges import Count


@dataclass(frozen=True, kw_only=True)
class Eigenvectors(Feature):
    """Each component's lowest non-trivial ones, scaled to a mean square of 1."""

    width: Count

    def __call__(self, graph: Graph) -> Tensor:
        component = components(graph)
        scale = torch.bincount(component)[component].double().sqrt()[:, None]
        return eigenvectors(graph, self.width + 1, normalised=True)[:, 1:] * scale
