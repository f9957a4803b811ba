"""An encoder whose pairs have an order, so that a head can tell an edge from its reverse."""

import torch
from torch import Tensor

from graphbench.encoders.base import Encoder
from graphbench.graph import Graph, Rows


class Ordered(Encoder):
    """It adds the ends' difference, and the antisymmetric products that ComplEx scores with."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__(encoder.in_width, encoder.width)
        self.encoder, self.pair_width = encoder, encoder.pair_width + 2 * encoder.width
        self.trainable, self.hops = encoder.trainable, encoder.hops

    def nodes(self, graph: Graph, x: Rows) -> Tensor:
        return self.encoder.nodes(graph, x)

    def inner(self, graph: Graph, x: Rows) -> Tensor:
        return self.encoder.inner(graph, x)

    def combine(self, z: Tensor, pairs: Tensor) -> Tensor:
        first, second = (z.index_select(0, end) for end in pairs.to(z.device))
        crossed = first * second.roll(1, 1) - second * first.roll(1, 1)
        return torch.cat([self.encoder.combine(z, pairs), first - second, crossed], dim=1)


def ordered(encoder: Encoder) -> Encoder:
    """One that embeds pairs itself, by marking their first node, has an order already."""
    return Ordered(encoder) if encoder.pairs_from_nodes else encoder
