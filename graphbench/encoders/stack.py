"""The stack that gives every layer type its depth, normalisation, dropout, skips and pooling."""

from collections.abc import Callable
from typing import Literal

import torch
from torch import Tensor, nn

from graphbench.encoders.base import Encoder
from graphbench.encoders.linear import Linear
from graphbench.encoders.norm import NORMS, NormName
from graphbench.graph import Graph, Rows, dense
from graphbench.graph.propagation import Reduction, pool
from graphbench.graph.rows import dropout as drop
from graphbench.ranges import Count, Rate

ACTIVATIONS = {"relu": nn.ReLU, "prelu": nn.PReLU, "elu": nn.ELU, "none": nn.Identity}

# Given the widths in and out, a module called as layer(graph, x). One with `takes_sparse = True`
# may be handed SparseRows.
MakeLayer = Callable[[int, int], nn.Module]


class Block(nn.Module):
    """Layer, normalisation, activation; optionally a skip and the graph's pooled state fed back."""

    def __init__(
        self,
        layer: nn.Module,
        norm: nn.Module,
        activation: nn.Module,
        skip: nn.Module | None,
        feedback: nn.Module | None,
    ) -> None:
        super().__init__()
        self.layer, self.norm, self.activation = layer, norm, activation
        self.skip, self.feedback = skip, feedback

    def forward(self, graph: Graph, x: Rows) -> Tensor:
        h = self.layer(graph, x if getattr(self.layer, "takes_sparse", False) else dense(x))
        h = self.norm(graph, h)
        # After the norm, which would subtract whatever all the nodes of a lone graph share.
        if self.feedback is not None:
            h = h + self.feedback(pool(graph, dense(x), "mean")).index_select(0, graph.member_of)
        h = self.activation(h)
        return h if self.skip is None else h + self.skip(dense(x))


class Stack(Encoder):
    def __init__(
        self,
        in_width: int,
        make_layer: MakeLayer,
        hops_per_layer: int | None = 1,
        *,
        width: Count,
        depth: Count,
        last_width: Count | None,
        norm: NormName,
        activation: Literal["relu", "prelu", "elu", "none"],
        plain_last: bool,
        dropout: Rate,
        skip: bool,
        input_layer: bool,
        global_embedding: bool,
        output: Literal["last", "layers", "all"],
        pooling: Reduction,
    ) -> None:
        widths = [width] * (depth - 1) + [last_width or width]
        joined = {"last": widths[-1], "layers": sum(widths), "all": in_width + sum(widths)}
        super().__init__(in_width, joined[output])
        self.widths, self.output, self.dropout, self.pooling = widths, output, dropout, pooling
        self.hops = None if global_embedding or hops_per_layer is None else hops_per_layer * depth

        self.input_layer = Linear(in_width, width) if input_layer else None
        self.blocks = nn.ModuleList()
        before = width if input_layer else in_width
        for index, after in enumerate(widths):
            plain = plain_last and index == depth - 1
            shortcut = None
            if skip:
                shortcut = nn.Identity() if before == after else Linear(before, after, bias=False)
            block = Block(
                make_layer(before, after),
                NORMS["none" if plain else norm](after),
                ACTIVATIONS["none" if plain else activation](),
                shortcut,
                Linear(before, after, bias=False) if global_embedding else None,
            )
            self.blocks.append(block)
            before = after

    @property
    def layer_widths(self) -> list[int]:
        return self.widths

    def layers(self, graph: Graph, x: Rows) -> list[Tensor]:
        h = x if self.input_layer is None else self.input_layer(x)
        outputs = []
        for block in self.blocks:
            outputs.append(block(graph, drop(h, self.dropout) if self.training else h))
            h = outputs[-1]
        return outputs

    def forward(self, graph: Graph, x: Rows) -> Tensor:
        outputs = self.layers(graph, x)
        if self.output == "last":
            return outputs[-1]
        return torch.cat([dense(x), *outputs] if self.output == "all" else outputs, dim=1)

    def nodes(self, graph: Graph, x: Rows) -> Tensor:
        return self(graph, x)
