"""No encoder at all: the control that shows what the input features can do alone."""

import torch
from torch import Tensor

from graphbench.encoders.base import Encoder
from graphbench.graph import Graph
from graphbench.graph.propagation import Reduction


class Identity(Encoder):
    trainable = False
    hops = 0

    def __init__(self, in_width: int, *, pooling: Reduction) -> None:
        super().__init__(in_width, in_width)
        self.pooling, self.pair_width = pooling, 3 * in_width

    def forward(self, graph: Graph, x: Tensor) -> Tensor:
        return x

    def combine(self, z: Tensor, pairs: Tensor) -> Tensor:
        """Nothing has shaped raw inputs for a product, so a fair control also shows both ends."""
        first, second = (z.index_select(0, end) for end in pairs.to(z.device))
        return torch.cat([first * second, first, second], dim=1)
