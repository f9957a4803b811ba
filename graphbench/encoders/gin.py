"""GIN (Xu, Hu, Leskovec and Jegelka, ICLR 2019): MLP((1 + eps) h_v + the neighbours' h)."""

from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from graphbench.encoders.linear import Linear
from graphbench.encoders.norm import NORMS, NormName
from graphbench.encoders.stack import Stack
from graphbench.graph import Graph, Rows
from graphbench.graph.propagation import Reduction, neighbours
from graphbench.graph.rows import leading
from graphbench.ranges import Count


class GINLayer(nn.Module):
    takes_sparse = takes_rectangles = True
    epsilon: Tensor

    def __init__(
        self,
        in_width: int,
        width: int,
        *,
        epsilon: float,
        learn_epsilon: bool,
        aggregation: Reduction,
        mlp_layers: int,
        double_norm: bool,
        norm: NormName,
    ) -> None:
        super().__init__()
        self.aggregation = aggregation
        self.epsilon = nn.Parameter(torch.tensor(float(epsilon)), requires_grad=learn_epsilon)
        self.first = Linear(in_width, width, glorot=False)
        self.norms = nn.ModuleList(NORMS[norm](width) for _ in range(mlp_layers - 1))
        self.rest = nn.ModuleList(Linear(width, width, glorot=False) for _ in range(mlp_layers - 1))
        if double_norm:
            self.norms.append(NORMS[norm](width))
            self.rest.append(nn.Identity())

    def forward(self, graph: Graph, x: Rows) -> Tensor:
        def combine(h: Tensor) -> Tensor:
            own = leading(h, graph.num_nodes)
            return torch.addcmul(neighbours(graph, h, self.aggregation), own, 1 + self.epsilon)

        h = self.first(x, combine, self.aggregation != "max", graph.num_nodes)
        for norm, linear in zip(self.norms, self.rest, strict=True):
            h = linear(norm(graph, h).relu())
        return h


class GIN(Stack):
    def __init__(
        self,
        in_width: int,
        *,
        epsilon: float,
        learn_epsilon: bool,
        aggregation: Reduction,
        mlp_layers: Count,
        double_norm: bool,
        **stack: Any,
    ) -> None:
        layer = partial(
            GINLayer,
            epsilon=epsilon,
            learn_epsilon=learn_epsilon,
            aggregation=aggregation,
            mlp_layers=mlp_layers,
            double_norm=double_norm,
            norm=stack["norm"],
        )
        super().__init__(in_width, layer, **stack)
