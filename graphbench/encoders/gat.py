"""GAT (Veličković et al., ICLR 2018): each head attends over a node's neighbours and itself."""

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from graphbench.encoders.linear import Linear
from graphbench.encoders.stack import Stack
from graphbench.errors import GraphbenchError
from graphbench.graph import Adjacency, Graph, Rows
from graphbench.graph.kernels import aggregate_sum, edge_softmax
from graphbench.graph.propagation import loop_weights, with_loops
from graphbench.graph.rows import drop_values
from graphbench.ranges import Count, Rate

BLOCK_EDGES = 2**22


class Attention(nn.Module):
    """Averages [nodes, heads, width] over each neighbourhood, by weights that it computes."""

    def __init__(self, heads: int, width: int, dropout: float) -> None:
        super().__init__()
        bound = (6 / (heads + width)) ** 0.5
        # For each head, the vector for the sender and the one for the receiver.
        self.vectors = nn.Parameter(torch.empty(heads, width, 2).uniform_(-bound, bound))
        self.dropout = dropout

    def forward(self, graph: Graph, h: Tensor, later: Tensor | None = None) -> Tensor:
        """With one head, `later` is a linear map that the caller applies afterwards, not before."""
        looped, sampled = with_loops(graph), loop_weights(graph)
        vectors = torch.block_diag(*self.vectors)
        both = h.flatten(1) @ (vectors if later is None else later @ vectors)
        sending, receiving = both[:, 0::2].contiguous(), both[:, 1::2].contiguous()

        def attend(rows: slice, entries: slice, block: Adjacency) -> Tensor:
            scores = sending.index_select(0, block.senders) + receiving[rows].index_select(
                0, block.receivers
            )
            scores = F.leaky_relu(scores, 0.2)
            if sampled is not None:
                scores = scores + sampled[entries, None].log()
            weights = drop_values(edge_softmax(block, scores), self.dropout * self.training)
            return aggregate_sum(block, h, weights)

        if torch.is_grad_enabled() or len(looped.senders) <= BLOCK_EDGES:
            return attend(slice(None), slice(None), looped)
        # The one layer that holds values for each edge, so inference takes its receivers in blocks.
        return torch.cat([attend(*each) for each in looped.blocks(BLOCK_EDGES)])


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
