"""ChebNet (Defferrard, Bresson and Vandergheynst, NeurIPS 2016): the sum of T_k(L') h W_k.

L' = L - I for the normalised Laplacian L, which takes the largest eigenvalue to be 2. `order` is
the polynomial's degree; PyTorch Geometric's K is one more.
"""

from functools import partial
from typing import Any

from torch import Tensor, nn

from graphbench.encoders.linear import Linear
from graphbench.encoders.stack import Stack
from graphbench.graph import Graph, Rows
from graphbench.graph.propagation import shifted_laplacian
from graphbench.ranges import Count


class ChebLayer(nn.Module):
    takes_sparse = True
    edge_settings = ("direction", "edge_weight")

    def __init__(self, in_width: int, width: int, *, order: int) -> None:
        super().__init__()
        self.terms = nn.ModuleList(Linear(in_width, width, bias=k == 0) for k in range(order + 1))

    def forward(self, graph: Graph, x: Rows) -> Tensor:
        # Clenshaw's recurrence works on the outputs, so sparse inputs stay sparse.
        first, *middle, last = self.terms
        ahead, further = last(x), 0
        for term in reversed(middle):
            ahead, further = term(x) + 2 * shifted_laplacian(graph, ahead) - further, ahead
        return first(x) + shifted_laplacian(graph, ahead) - further


class Cheb(Stack):
    def __init__(self, in_width: int, *, order: Count, **stack: Any) -> None:
        super().__init__(in_width, partial(ChebLayer, order=order), order, **stack)
