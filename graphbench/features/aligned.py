"""Any attributes, brought to one width so that one encoder can read different graphs."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import torch
from torch import Tensor

from graphbench.features.base import Feature
from graphbench.features.components import attribute_components, components, standardised
from graphbench.features.structure import Profile
from graphbench.graph import Graph
from graphbench.ranges import Count


@dataclass(frozen=True, kw_only=True)
class Aligned(Feature):
    """A graph's own principal components, or those of its profile if it has no attributes.

    Their order and signs mean nothing in another graph. So they are turned until the first column
    is the one on which neighbours agree most, and so on down, with each long tail pointing up.
    """

    width: Count
    axes: Literal["smoothness", "sorted", "svd"]

    def __call__(self, graph: Graph) -> Tensor:
        return graph.cached(self, lambda: self._of(graph))

    def _of(self, graph: Graph) -> Tensor:
        z = attribute_components(graph, self.width)
        if not z.shape[1]:
            z = components(standardised(Profile()(graph)), self.width)
        if self.axes != "svd":
            z = self._turned(z, graph)
        rows = torch.zeros(graph.num_nodes, self.width)
        rows[:, : z.shape[1]] = torch.from_numpy(z)
        return rows / rows.square().mean().sqrt().clamp(min=1e-30)

    def _turned(self, z: np.ndarray, graph: Graph) -> np.ndarray:
        weighted = z / np.sqrt(graph.degree.clamp(min=1).cpu().numpy())[:, None]
        agreement = weighted.T @ (graph.adjacency.to_scipy() @ weighted)
        if self.axes == "sorted":
            z = z[:, np.argsort(-agreement.diagonal() / np.square(z).sum(0), kind="stable")]
        elif graph.num_edges:
            z = z @ np.linalg.eigh(agreement)[1][:, ::-1]
        return np.where((z * z * z).sum(0) < 0, -z, z)
