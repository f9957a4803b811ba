"""Spectral convolution (Bruna et al., ICLR 2014): U diag(w) U^T h on the first m eigenvectors.

Each connected component has its own eigenvectors of D - A. The weights belong to eigenvector
numbers, so a trained layer runs on another graph, but only "smooth against less smooth" carries
over: the k-th eigenvector means something else there. Signs do not matter; the basis that the
solver picks for a repeated eigenvalue does. poly and cheb are filters that do transfer.
"""

from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from graphbench.encoders.stack import Stack
from graphbench.errors import GraphbenchError
from graphbench.graph import Adjacency, Graph
from graphbench.graph.kernels import aggregate_sum
from graphbench.graph.spectrum import components, eigenvectors
from graphbench.ranges import Count

MAX_NODES = 100_000


def _basis(graph: Graph, modes: int) -> tuple[Adjacency, Tensor]:
    """U as a sparse matrix with a column for each component and mode."""
    component = components(graph)
    columns = component[:, None] * modes + torch.arange(modes, device=graph.device)
    offsets = torch.arange(graph.num_nodes + 1, device=graph.device) * modes
    pattern = Adjacency(offsets, columns.flatten(), (int(component.max()) + 1) * modes)
    return pattern, eigenvectors(graph, modes, normalised=False).flatten()


class SpectralLayer(nn.Module):
    def __init__(self, in_width: int, width: int, *, modes: int) -> None:
        super().__init__()
        bound = (6 / (in_width + width)) ** 0.5
        self.weight = nn.Parameter(torch.empty(modes, in_width, width).uniform_(-bound, bound))

    def forward(self, graph: Graph, x: Tensor) -> Tensor:
        modes = len(self.weight)
        graph = graph.whole  # dropped edges would mean new eigenvectors every step
        pattern, values = graph.cached(("basis", modes), partial(_basis, graph, modes))
        values = values.to(x.dtype)
        spectrum = aggregate_sum(pattern.transpose, x, values[pattern.by_sender])
        filtered = torch.einsum("cmi,mio->cmo", spectrum.unflatten(0, (-1, modes)), self.weight)
        return aggregate_sum(pattern, filtered.flatten(0, 1), values)


class Spectral(Stack):
    def __init__(self, in_width: int, *, modes: Count, **stack: Any) -> None:
        super().__init__(in_width, partial(SpectralLayer, modes=modes), None, **stack)

    def check_size(self, graph: Graph) -> None:
        if (largest := int(graph.sizes.max())) > MAX_NODES:
            raise GraphbenchError(
                f"encoder=spectral takes graphs of up to {MAX_NODES:,} nodes, not {largest:,}. "
                "encoder=cheb is a spectral filter with no limit."
            )
