"""A polynomial in the Laplacian L = D - A: the sum of L^k h W_k.

Its terms grow like (2 x the largest degree)^k, so it needs a norm; cheb is the stable form.
"""

from functools import partial
from typing import Any

from torch import Tensor, nn

from graphbench.encoders.linear import Linear
from graphbench.encoders.stack import Stack
from graphbench.graph import Graph, Rows
from graphbench.graph.propagation import laplacian
from graphbench.ranges import Count


class PolyLayer(nn.Module):
    takes_sparse = True
    edge_settings = ("direction", "edge_weight")

    def __init__(self, in_width: int, width: int, *, order: int) -> None:
        super().__init__()
        self.terms = nn.ModuleList(Linear(in_width, width, bias=k == 0) for k in range(order + 1))

    def forward(self, graph: Graph, x: Rows) -> Tensor:
        *lower, highest = self.terms
        total = highest(x)
        for term in reversed(lower):
            total = term(x) + laplacian(graph, total)
        return total


class Poly(Stack):
    def __init__(self, in_width: int, *, order: Count, **stack: Any) -> None:
        super().__init__(in_width, partial(PolyLayer, order=order), order, **stack)
