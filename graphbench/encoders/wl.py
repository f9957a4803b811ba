"""The Weisfeiler-Lehman subtree kernel (Shervashidze et al., JMLR 2011) as explicit features.

A graph's row counts its nodes' colours over all rounds, so a dot product is the kernel. A node's
row counts those of itself and its neighbours. The columns are the source's `width` most widespread
colours; if it has no more than that, the kernel among its graphs is exact.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from graphbench.encoders.base import Encoder
from graphbench.errors import GraphbenchError
from graphbench.graph import Graph, Rows
from graphbench.graph.propagation import membership, with_loops
from graphbench.ranges import Count, CountOrZero
from graphbench.similarity.wl import subtree_counts

MAX_VALUES = 5 * 10**8


class WL(Encoder):
    trainable = False
    vocabulary: Tensor

    def __init__(self, in_width: int, *, depth: CountOrZero, width: Count, normalise: bool) -> None:
        super().__init__(in_width, width)
        self.depth, self.normalise = depth, normalise
        self.register_buffer("vocabulary", torch.zeros(width, dtype=torch.long))
        self.register_buffer("size", torch.tensor(0))

    def fit(self, graph: Graph, x: Rows) -> None:
        colours, by_node = subtree_counts(graph, x, self.depth)
        graphs_with = np.bincount((membership(graph).to_scipy() @ by_node).indices)
        kept = np.lexsort((-by_node.sum(0), -graphs_with))[: self.width]
        self.vocabulary[: len(kept)] = torch.from_numpy(colours[kept].view(np.int64))
        self.get_buffer("size").fill_(len(kept))

    def nodes(self, graph: Graph, x: Rows) -> Tensor:
        return self._counts(with_loops(graph).to_scipy(), graph, x)

    def graphs(self, graph: Graph, x: Rows) -> Tensor:
        return self._counts(membership(graph).to_scipy(), graph, x)

    def _counts(self, groups: Any, graph: Graph, x: Rows) -> Tensor:
        if groups.shape[0] * self.width > MAX_VALUES:
            most = MAX_VALUES // groups.shape[0]
            raise GraphbenchError(
                f"encoder=wl: this graph allows an encoder.width of {most} at most."
            )
        colours, by_node = subtree_counts(graph, x, self.depth)
        counts = (groups @ by_node).astype(np.float32)
        if self.normalise:  # over every colour, as the kernel's diagonal is
            counts = counts.multiply(counts.power(2).sum(1)[:, None] ** -0.5).tocsr()
        known = self.vocabulary[: int(self.get_buffer("size"))].cpu().numpy().view(np.uint64)
        _, columns, here = np.intersect1d(known, colours, assume_unique=True, return_indices=True)
        entries, rows = counts[:, here].tocoo(), np.zeros((groups.shape[0], self.width), np.float32)
        rows[entries.row, columns[entries.col]] = entries.data
        return torch.from_numpy(rows).to(graph.device)
