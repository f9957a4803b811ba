"""GIN (Xu, Hu, Leskovec and Jegelka, ICLR 2019): MLP((1 + eps) h_v + the neighbours' h).

With edge attributes it is GINE (Hu et al., ICLR 2020): a neighbour sends ReLU(h + e W + b).
"""

from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from graphbench.encoders.linear import Linear
from graphbench.encoders.norm import NORMS, NormName
from graphbench.encoders.stack import Stack
from graphbench.graph import Graph, Rows
from graphbench.graph.propagation import Reduction, edge_attributes, messages, neighbours
from graphbench.graph.rows import leading
from graphbench.ranges import Count


class GINLayer(nn.Module):
    takes_sparse = takes_rectangles = True
    edge_settings = ("direction", "edge_weight", "edge_attributes")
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
        edge_width: int = 0,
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
        self.edge = Linear(edge_width, in_width, glorot=False) if edge_width else None

    def forward(self, graph: Graph, x: Rows) -> Tensor:
        def combine(h: Tensor) -> Tensor:
            own = leading(h, graph.num_nodes)
            return torch.addcmul(self.heard(graph, h), own, 1 + self.epsilon)

        is_linear = self.aggregation != "max" and self.edge is None
        h = self.first(x, combine, is_linear, graph.num_nodes)
        for norm, linear in zip(self.norms, self.rest, strict=True):
            h = linear(norm(graph, h).relu())
        return h

    def heard(self, graph: Graph, h: Tensor) -> Tensor:
        if self.edge is None:
            return neighbours(graph, h, self.aggregation)
        sent = h.index_select(0, graph.adjacency.senders)
        sent = sent.add_(self.edge(edge_attributes(graph).to(h.dtype))).relu_()
        return messages(graph, sent, self.aggregation)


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
            edge_width=len(stack.get("edge_attributes") or ()),
        )
        super().__init__(in_width, layer, **stack)
