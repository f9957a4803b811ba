"""An encoder with the attributes and flows that it does not read joined to its output."""

import torch
from torch import Tensor

from graphbench.encoders.base import Encoder, multiply_ends
from graphbench.features import Columns
from graphbench.features.flows import summarise, width_of
from graphbench.graph import Graph, Rows, dense
from graphbench.graph.propagation import pool
from graphbench.graph.rows import leading


class Joined(Encoder):
    def __init__(self, encoder: Encoder, columns: Columns) -> None:
        added = columns.width + width_of(columns.flows)
        super().__init__(encoder.in_width, encoder.width + added)
        self.encoder, self.columns = encoder, columns
        self.pair_width = encoder.pair_width + added
        self.trainable, self.pairs_from_nodes = encoder.trainable, encoder.pairs_from_nodes
        self.hops, self.strictly_local = encoder.hops, encoder.strictly_local

    def nodes(self, graph: Graph, x: Rows) -> Tensor:
        return torch.cat([self.encoder.nodes(graph, x), self._attributes(graph)], dim=1)

    def inner(self, graph: Graph, x: Rows) -> Tensor:
        z = self.encoder.inner(graph, x)
        return torch.cat([z, leading(self._attributes(graph), len(z))], dim=1)

    def graphs(self, graph: Graph, x: Rows) -> Tensor:
        means = pool(graph, self._attributes(graph), "mean")
        return torch.cat([self.encoder.graphs(graph, x), means], dim=1)

    def pairs(self, graph: Graph, x: Rows, pairs: Tensor) -> Tensor:
        if self.pairs_from_nodes:
            return super().pairs(graph, x, pairs)
        products = multiply_ends(self._attributes(graph), pairs)
        return torch.cat([self.encoder.pairs(graph, x, pairs), products], dim=1)

    def combine(self, z: Tensor, pairs: Tensor) -> Tensor:
        width = self.encoder.width
        own = self.encoder.combine(z[:, :width], pairs)
        return torch.cat([own[:, :width], multiply_ends(z[:, width:], pairs), own[:, width:]], 1)

    def _attributes(self, graph: Graph) -> Tensor:
        def compute(whole: Graph) -> Tensor:
            x, flows = dense(self.columns.scaled(whole)), self.columns.flows
            return torch.cat([x, summarise(whole, flows)], dim=1) if flows else x

        return graph.of_whole(self.columns, compute)
