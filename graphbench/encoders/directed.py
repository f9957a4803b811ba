"""Dir-GNN (Rossi et al., LoG 2023): (f_in(h) + f_out(h)) / 2 + h W + b, for any layer f.

As in PyTorch Geometric's DirGNNConv, the two layers add no loops and no term for the node itself.
"""

from torch import Tensor, nn

from graphbench.encoders.linear import Linear
from graphbench.graph import Graph, Rows
from graphbench.graph.rows import leading
from graphbench.graph.views import EdgeInputs


class BothDirections(nn.Module):
    def __init__(
        self, incoming: nn.Module, outgoing: nn.Module, root: Linear, edges: EdgeInputs
    ) -> None:
        super().__init__()
        self.incoming, self.outgoing, self.root, self.edges = incoming, outgoing, root, edges
        self.takes_sparse = getattr(incoming, "takes_sparse", False)
        self.takes_rectangles = getattr(incoming, "takes_rectangles", False)

    def forward(self, graph: Graph, x: Rows) -> Tensor:
        incoming = self.incoming(self.edges.view(graph, "in"), x)
        outgoing = self.outgoing(self.edges.view(graph, "out"), x)
        return (incoming + outgoing) / 2 + self.root(leading(x, graph.num_nodes))
