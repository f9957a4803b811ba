"""GAT (Veličković et al., ICLR 2018): each head attends over a node's neighbours and itself."""

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from graphbench.encoders.linear import Linear
from graphbench.encoders.stack import Stack
from graphbench.errors import GraphbenchError
from graphbench.graph import Graph, Rows
from graphbench.graph.kernels import aggregate_sum, edge_softmax
from graphbench.graph.propagation import with_loops
from graphbench.graph.rows import drop_values
from graphbench.ranges import Count, Rate


class Attention(nn.Module):
    """Averages [nodes, heads, width] over each neighbourhood, by weights that it computes."""

    def __init__(self, heads: int, width: int, dropout: float) -> None:
        super().__init__()
        bound = (6 / (heads + width)) ** 0.5
        # For each head, the vector for the sender and the one for the receiver.
        self.vectors = nn.Parameter(torch.empty(heads, width, 2).uniform_(-bound, bound))
        self.dropout = dropout

    def forward(self, graph: Graph, h: Tensor) -> Tensor:
        looped = with_loops(graph)
        both = h.flatten(1) @ torch.block_diag(*self.vectors)
        sending, receiving = both[:, 0::2].contiguous(), both[:, 1::2].contiguous()
        scores = sending.index_select(0, looped.senders) + receiving.index_select(
            0, looped.receivers
        )
        weights = edge_softmax(looped, F.leaky_relu(scores, 0.2))
        return aggregate_sum(looped, h, drop_values(weights, self.dropout * self.training))


class GATLayer(nn.Module):
    takes_sparse = True

    def __init__(self, in_width: int, width: int, *, heads: int, dropout: float) -> None:
        super().__init__()
        if width % heads:
            raise GraphbenchError(
                f"encoder.heads={heads} must divide the layers' width, {width}. "
                "Change it, encoder.width or encoder.last_width."
            )
        self.heads = heads
        self.linear = Linear(in_width, width, bias=False)
        self.attention = Attention(heads, width // heads, dropout)
        self.bias = nn.Parameter(torch.zeros(width))

    def forward(self, graph: Graph, x: Rows) -> Tensor:
        h = self.linear(x).unflatten(1, (self.heads, -1))
        return self.attention(graph, h).flatten(1) + self.bias


class GAT(Stack):
    def __init__(
        self,
        in_width: int,
        *,
        heads: Count,
        last_heads: Count | None,
        attention_dropout: Rate,
        **stack: Any,
    ) -> None:
        counts = iter([heads] * (stack["depth"] - 1) + [last_heads or heads])

        def layer(before: int, after: int) -> nn.Module:
            return GATLayer(before, after, heads=next(counts), dropout=attention_dropout)

        super().__init__(in_width, layer, **stack)
