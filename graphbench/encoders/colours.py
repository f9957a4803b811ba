"""Batches of graphs with a row for each Weisfeiler-Lehman colour, in place of one for each node.

After k layers, nodes that share a colour after k rounds have the same state, in whichever graph
they are. So a layer needs one row a colour, and the number of nodes that the row stands for.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from graphbench.graph import Graph, Rows, dense
from graphbench.graph.rows import pick
from graphbench.similarity.wl import colours_of, refine

BLOCK_NODES = 2**14  # whose sparse inputs are made dense at a time


class Sparse(NamedTuple):
    """A CSR matrix outside autograd, which costs next to nothing to make and to call."""

    columns: Tensor
    offsets: Tensor
    values: Tensor

    def __matmul__(self, h: Tensor) -> Tensor:
        columns, offsets, values = self
        return torch.embedding_bag(h, columns, offsets, False, 0, False, values, True)[0]


class Map(NamedTuple):
    forward: Sparse
    backward: Sparse  # its transpose


@dataclass(frozen=True)
class ColourBatch:
    """Each list has an item a round, from round 0, whose colours are the distinct inputs."""

    x: Tensor
    shares: list[Tensor]  # of the batch's nodes that have each colour
    pools: list[Map]  # to the graphs
    spreads: list[list[Map]]  # to the next round's colours, for each of the operators


class Operator(NamedTuple):
    """What each node multiplies its own row by, and the rows of its neighbours."""

    own: np.ndarray | float
    neighbours: np.ndarray | float


class Colours:
    """The colours of all of a graph's members, numbered round after round.

    An operator's weights may depend on nothing but a node's degree.
    """

    def __init__(
        self, graph: Graph, x: Rows, depth: int, operators: Sequence[Operator], mean_pooling: bool
    ) -> None:
        from scipy import sparse

        hashes = np.concatenate(
            [colours_of(pick(x, b)) for b in graph.all_nodes.split(BLOCK_NODES)]
        )
        firsts, colours = [], []  # of each round: a node of each colour, and each node's colour
        for index in range(depth + 1):
            hashes = refine(graph, hashes) if index else hashes
            _, first, colour = np.unique(hashes, return_index=True, return_inverse=True)
            firsts.append(first)
            colours.append(colour)
        self.x = dense(pick(x, torch.from_numpy(firsts[0])))
        self.starts = np.cumsum([0, *map(len, firsts)])
        self.sizes, self.mean_pooling = graph.sizes.numpy(), mean_pooling

        def tally(rows: np.ndarray, nodes: np.ndarray, index: int, height: int) -> Any:
            """How often each row is listed with a node of each colour of this round."""
            ends = (
                each.astype(np.int32) for each in (rows, colours[index][nodes] + self.starts[index])
            )
            ones = np.ones(len(rows), self.x.numpy().dtype)
            return sparse.csr_array((ones, tuple(ends)), shape=(height, self.starts[-1]))

        def spread(operator: Operator, index: int) -> Any:
            nodes = firsts[index + 1]
            rows, entries = graph.adjacency.edges_of(torch.from_numpy(nodes))
            own = tally(np.arange(len(nodes)), nodes, index, len(nodes))
            heard = tally(rows.numpy(), graph.adjacency.senders[entries].numpy(), index, len(nodes))
            for counts, weights in zip((own, heard), operator, strict=True):
                counts.data *= np.broadcast_to(weights, graph.num_nodes)[nodes].repeat(
                    np.diff(counts.indptr)
                )
            return own + heard

        members, nodes = graph.member_of.numpy(), graph.all_nodes.numpy()
        counts = [tally(members, nodes, index, graph.num_members) for index in range(depth + 1)]
        self.counts = sparse.vstack(counts, "csr")  # a row for each round and member
        # A row for each colour after round 0.
        self.spreads = [
            sparse.vstack([spread(o, k) for k in range(depth)], "csr") for o in operators
        ]
        self._place = np.zeros(self.starts[-1], self.counts.indices.dtype)

    def batch(self, members: Tensor) -> ColourBatch:
        """These member graphs, with only the colours that they have."""
        rounds, sizes = np.arange(len(self.starts)), self.sizes[members.numpy()]
        counts = self.counts[(rounds[:-1, None] * len(self.sizes) + members.numpy()).ravel()]
        listed = np.sort(counts.indices)
        present = listed[np.concatenate([[True], listed[1:] != listed[:-1]])]
        self._place[present] = np.arange(len(present))
        cuts = np.searchsorted(present, self.starts).tolist()

        def narrowed(matrix: Any) -> Any:
            parts = matrix.data, self._place.take(matrix.indices), matrix.indptr
            return type(matrix)(parts, shape=(matrix.shape[0], len(present)))

        counts = narrowed(counts)
        shares = np.bincount(counts.indices, counts.data) / sizes.sum()
        if self.mean_pooling:
            counts.data /= np.tile(sizes, len(rounds) - 1).repeat(np.diff(counts.indptr))
        later, later_cuts = present[cuts[1] :] - self.starts[1], [c - cuts[1] for c in cuts[1:]]
        return ColourBatch(
            self.x.index_select(0, torch.from_numpy(present[: cuts[1]])),
            list(torch.from_numpy(shares).to(self.x.dtype).tensor_split(cuts[1:-1])),
            _maps(counts, (rounds * len(members)).tolist(), cuts),
            [_maps(narrowed(each[later]), later_cuts, cuts[:-1]) for each in self.spreads],
        )


def _maps(matrix: Any, rows: list[int], columns: list[int]) -> list[Map]:
    """The blocks of a block-diagonal CSR matrix, which lie between these cuts."""
    return list(map(Map, _blocks(matrix, rows, columns), _blocks(matrix.tocsc(), columns, rows)))


def _blocks(matrix: Any, major: list[int], minor: list[int]) -> Iterator[Sparse]:
    for (first, last), shift in zip(pairwise(major), minor, strict=False):
        offsets = matrix.indptr[first : last + 1]
        entries = slice(offsets[0], offsets[-1])
        parts = matrix.indices[entries] - shift, offsets - offsets[0], matrix.data[entries]
        yield Sparse(*map(torch.from_numpy, parts))
