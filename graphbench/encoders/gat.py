"""GAT (Veličković et al., ICLR 2018): each head attends over a node's neighbours and itself."""

from itertools import repeat
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from graphbench.encoders.linear import Linear
from graphbench.encoders.stack import Stack
from graphbench.errors import GraphbenchError
from graphbench.graph import Graph, Rows
from graphbench.graph.kernels import aggregate_sum, edge_softmax
from graphbench.graph.propagation import (
    beside_loops,
    by_entry,
    edge_attributes,
    loop_weights,
    reduce_over,
    with_loops,
)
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

    def forward(
        self, graph: Graph, h: Tensor, later: Tensor | None = None, of_edges: Tensor | None = None
    ) -> Tensor:
        """With one head, `later` is a linear map that the caller applies afterwards, not before.

        `of_edges` is added to the scores, for each head and each entry of `with_loops`.
        """
        looped, sampled = with_loops(graph), loop_weights(graph)
        vectors = torch.block_diag(*self.vectors)
        both = h.flatten(1) @ (vectors if later is None else later @ vectors)

        # The one layer that holds values for each edge, so inference takes its receivers in blocks.
        whole = torch.is_grad_enabled() or len(looped.senders) <= BLOCK_EDGES

        def attend(values: Tensor, sending: Tensor, receiving: Tensor, *own: Tensor) -> Tensor:
            blocks = [(slice(None), slice(None), looped)] if whole else looped.blocks(BLOCK_EDGES)
            averages = []
            for rows, entries, block in blocks:
                scores = _gather(sending, block.senders) + _gather(receiving[rows], block.receivers)
                scores = F.leaky_relu_(scores + own[0][entries] if own else scores, 0.2)
                if sampled is not None:
                    scores = scores + sampled[entries, None].log()
                weights = drop_values(
                    edge_softmax(block, scores), self.dropout if self.training else 0
                )
                averages.append(aggregate_sum(block, values, weights))
            return averages[0] if whole else torch.cat(averages)

        parts = [h, both[:, 0::2], both[:, 1::2], *([] if of_edges is None else [of_edges])]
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
    edge_settings = ("direction", "edge_attributes")

    def __init__(
        self, in_width: int, width: int, *, heads: int, dropout: float, edge_width: int = 0
    ) -> None:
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
        # GATConv's two linear maps of an edge's attributes come to this one.
        self.edge = Linear(edge_width, heads, bias=False) if edge_width else None

    def forward(self, graph: Graph, x: Rows) -> Tensor:
        h = self.linear(x).unflatten(1, (self.heads, -1))
        scores = None
        if self.edge is not None:  # a loop has the mean attributes of its node's edges
            scores = self.edge(edge_attributes(graph).to(h.dtype))
            scores = beside_loops(graph, scores, reduce_over(by_entry(graph), scores, "mean"))
        return self.attention(graph, h, of_edges=scores).flatten(1) + self.bias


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
        layers_a_block = 2 if stack.get("direction") == "both" else 1
        early = repeat(heads, layers_a_block * (stack["depth"] - 1))
        edge_width = len(stack.get("edge_attributes") or ())

        def layer(before: int, after: int) -> nn.Module:
            count = next(early, last_heads or heads)
            return GATLayer(
                before, after, heads=count, dropout=attention_dropout, edge_width=edge_width
            )

        super().__init__(in_width, layer, **stack)
