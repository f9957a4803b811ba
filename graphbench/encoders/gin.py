"""GIN (Xu, Hu, Leskovec and Jegelka, ICLR 2019): MLP((1 + eps) h_v + the neighbours' h).

With edge attributes it is GINE (Hu et al., ICLR 2020): a neighbour sends ReLU(h + e W + b).
With `self_loops`, the mean or maximum is over the node and its neighbours together, as in the
paper's weaker variants, and eps h_v is added to that.
"""

from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from graphbench.encoders.base import Shortcut
from graphbench.encoders.colours import Colours, Operator
from graphbench.encoders.gin_by_colour import ByColour, Layer, Stage
from graphbench.encoders.linear import Linear
from graphbench.encoders.norm import NORMS, BatchNorm, NormName
from graphbench.encoders.stack import Block, Stack
from graphbench.graph import Graph, Rows
from graphbench.graph.kernels import backend_in_use
from graphbench.graph.propagation import Reduction, edge_attributes, messages, neighbours
from graphbench.graph.rows import leading
from graphbench.ranges import Count

WIDEST_INPUT = 1024  # for the shortcut, which holds the distinct inputs as dense rows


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
        self_loops: bool = False,
    ) -> None:
        super().__init__()
        self.aggregation, self.self_loops = aggregation, self_loops and aggregation != "sum"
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
            own, heard = leading(h, graph.num_nodes), self.heard(graph, h)
            if self.self_loops:
                return torch.addcmul(self.together(graph, own, heard), own, self.epsilon)
            return torch.addcmul(heard, own, 1 + self.epsilon)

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

    def together(self, graph: Graph, own: Tensor, heard: Tensor) -> Tensor:
        counts = graph.adjacency.counts.to(own.dtype)
        if self.aggregation == "max":
            return torch.where(counts[:, None] > 0, torch.maximum(own, heard), own)
        if graph.sampling_weights is not None:
            counts = counts * graph.sampling_weights
        return torch.lerp(heard, own, 1 / (counts[:, None] + 1))

    def operator(self, degree: np.ndarray) -> Operator:
        """Its sum or mean at an epsilon of 0."""
        if self.self_loops:
            return Operator(1 / (degree + 1), 1 / (degree + 1))
        return Operator(1, 1 if self.aggregation == "sum" else 1 / degree.clip(min=1))

    def by_colour(self, last_norm: nn.Module) -> Layer:
        def weights(linear: nn.Module | None) -> tuple[Tensor | None, Tensor | None]:
            return (linear.weight, linear.bias) if isinstance(linear, Linear) else (None, None)

        pairs: Any = zip([self.first, *self.rest], [*self.norms, last_norm], strict=True)
        stages = [Stage(*weights(linear), norm, norm.weight, norm.bias) for linear, norm in pairs]
        return Layer(self.epsilon, *weights(self.edge), stages)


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
        self_loops: bool = False,
        **stack: Any,
    ) -> None:
        layer = partial(
            GINLayer,
            epsilon=epsilon,
            learn_epsilon=learn_epsilon,
            aggregation=aggregation,
            mlp_layers=mlp_layers,
            double_norm=double_norm,
            self_loops=self_loops,
            norm=stack["norm"],
            edge_width=len(stack.get("edge_attributes") or ()),
        )
        super().__init__(in_width, layer, **stack)
        self.aggregation = aggregation

    def unused(self) -> dict[str, str]:
        idle = {"encoder.self_loops": "a sum holds the node's own row anyway"}
        return super().unused() | (idle if self.aggregation == "sum" else {})

    def shortcut(self, graph: Graph, x: Rows) -> Shortcut | None:
        runs_here = graph.device.type == "cpu" and backend_in_use() != "dgl"
        if not (runs_here and self._is_plain() and x.shape[1] <= WIDEST_INPUT):
            return None
        blocks: list[Any] = list(self.blocks)
        layers, first = [block.layer.by_colour(block.norm) for block in blocks], blocks[0].layer
        has_epsilon = any(each.epsilon.requires_grad or each.epsilon != 0 for each in layers)

        def colour() -> tuple[Rows, Colours]:
            operators = [first.operator(graph.degree.numpy()), *[Operator(1, 0)] * has_epsilon]
            attributes = first.edge and edge_attributes(self.edges.view(graph, "all"))
            return x, Colours(graph, x, attributes, len(layers), operators)

        # The cache also holds x, so that no other tensor can get its id.
        key = (
            Colours,
            id(x),
            self.edges,
            len(layers),
            self.aggregation,
            first.self_loops,
            has_epsilon,
        )
        _, colours = graph.cached(key, colour)
        network = ByColour(layers, {"all": 0, "layers": 1, "last": len(layers)}[self.output])
        mean = self.pooling == "mean"
        return lambda groups: (partial(network, each) for each in colours.batches(groups, mean))

    def _is_plain(self) -> bool:
        """Whether it is nothing but sums or means, linear maps, live BatchNorms and ReLUs."""
        parts = (GIN, nn.ModuleList, Block, GINLayer, Linear, BatchNorm, nn.ReLU, nn.Identity)
        return (
            all(type(each) in parts and not getattr(each, "fixed", 0) for each in self.modules())
            and all(block.skip is None and block.feedback is None for block in self.blocks)
            and all(isinstance(block.activation, nn.ReLU) for block in self.blocks)
            and "max" not in (self.aggregation, self.pooling)
            and not (self.dropout or self.unit_length or self.input_layer)
            and (self.id_gnn, self.edges.weight) == ("none", None)
        )
