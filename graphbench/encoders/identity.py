"""No encoder at all: the control that shows what the input features can do alone."""

from torch import Tensor

from graphbench.encoders.base import Encoder
from graphbench.graph import Graph
from graphbench.graph.propagation import Reduction


class Identity(Encoder):
    trainable = False
    hops = 0

    def __init__(self, in_width: int, *, pooling: Reduction) -> None:
        super().__init__(in_width, in_width)
        self.pooling = pooling

    def forward(self, graph: Graph, x: Tensor) -> Tensor:
        return x
