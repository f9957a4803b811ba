"""GraphSAGE (Hamilton, Ying and Leskovec, NeurIPS 2017): h_v W_1 + the neighbours' mean h W_2."""

from functools import partial
from typing import Any

from torch import Tensor, nn

from graphbench.encoders.linear import Linear
from graphbench.encoders.stack import Stack
from graphbench.graph import Graph, Rows
from graphbench.graph.propagation import Reduction, neighbours
from graphbench.graph.rows import leading


class SAGELayer(nn.Module):
    takes_sparse = takes_rectangles = True
    edge_settings = ("direction", "edge_weight")

    def __init__(self, in_width: int, width: int, *, aggregation: Reduction, root: bool) -> None:
        super().__init__()
        self.aggregation = aggregation
        self.own = Linear(in_width, width) if root else None
        self.others = Linear(in_width, width, bias=False)

    def forward(self, graph: Graph, x: Rows) -> Tensor:
        gather = partial(neighbours, graph, reduction=self.aggregation)
        others = self.others(x, gather, self.aggregation != "max", graph.num_nodes)
        return others if self.own is None else self.own(leading(x, graph.num_nodes)) + others


class SAGE(Stack):
    def __init__(self, in_width: int, *, aggregation: Reduction, **stack: Any) -> None:
        root = stack.get("direction") != "both"  # Dir-GNN has its own term for the node
        super().__init__(in_width, partial(SAGELayer, aggregation=aggregation, root=root), **stack)
