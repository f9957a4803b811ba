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
from graphbench.graph.propagation import loop_weights, with_loops
from graphbench.graph.rows import drop_values
from graphbench.ranges import Count, Rate

BLOCK_EDGES = 2**22
# Above so many values for all edges and heads, a head at a time stays in the cache and is faster.
JOINT_VALUES = 2**21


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

        # The one layer that holds values for each edge, so inference takes its receivers in blocks.
        whole = torch.is_grad_enabled() or len(looped.senders) <= BLOCK_EDGES

        def attend(values: Tensor, sending: Tensor, receiving: Tensor) -> Tensor:
            blocks = [(slice(None), slice(None), looped)] if whole else looped.blocks(BLOCK_EDGES)
            averages = []
            for rows, entries, block in blocks:
                scores = _gather(sending, block.senders) + _gather(receiving[rows], block.receivers)
                scores = F.leaky_relu_(scores, 0.2)
                if sampled is not None:
                    scores = scores + sampled[entries, None].log()
                weights = drop_values(
                    edge_softmax(block, scores), self.dropout if self.training else 0
                )
                averages.append(aggregate_sum(block, values, weights))
            return averages[0] if whole else torch.cat(averages)

        parts = h, both[:, 0::2], both[:, 1::2]
        if h.shape[1] == 1 or len(looped.senders) * h.shape[1] <= JOINT_VALUES or not h.is_cpu:
            return attend(*parts)
        return torch.cat(list(map(attend, *(part.split(1, dim=1) for part in parts))), dim=1)


def _gather(scores: Tensor, nodes: Tensor) -> Tensor:
    """torch has a faster path for a vector than for a matrix of one column."""
    if scores.shape[1] == 1:
        return scores.flatten().contiguous().index_select(0, nodes)[:, None]
    return scores.contiguous().index_select(0, nodes)


class GATLayer(nn.Module):
    takes_sparse = takes_rectangles = True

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
