"""GCN (Kipf and Welling, ICLR 2017): D^-1/2 (A + I) D^-1/2 h W + b."""

from functools import partial
from typing import Any

from torch import Tensor, nn

from graphbench.encoders.linear import Linear
from graphbench.encoders.stack import Stack
from graphbench.graph import Graph, Rows
from graphbench.graph.propagation import smooth


class GCNLayer(nn.Module):
    takes_sparse = takes_rectangles = True
    edge_settings = ("direction", "edge_weight")

    def __init__(self, in_width: int, width: int) -> None:
        super().__init__()
        self.linear = Linear(in_width, width)

    def forward(self, graph: Graph, x: Rows) -> Tensor:
        return self.linear(x, partial(smooth, graph), rows=graph.num_nodes)


class GCN(Stack):
    def __init__(self, in_width: int, **stack: Any) -> None:
        super().__init__(in_width, GCNLayer, **stack)
