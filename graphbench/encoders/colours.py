"""Batches of graphs with a row for each Weisfeiler-Lehman colour, in place of one for each node.

After k layers, nodes that share a colour after k rounds have the same state, in whichever graph
they are. So a layer needs one row a colour, and the number of nodes that the row stands for.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from graphbench.graph import Graph, Rows, dense
from graphbench.graph.adjacency import distinct, offsets_of
from graphbench.graph.rows import pick
from graphbench.similarity.wl import colours_of, scramble, sum_runs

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


class Messages(NamedTuple):
    """With edge attributes: a round's distinct pairs of a sender's colour and an edge's."""

    attributes: Tensor
    senders: Map  # from the round's colours
    receivers: Map  # to the next round's


@dataclass(frozen=True)
class ColourBatch:
    """Each list has an item a round, from round 0, whose colours are the distinct inputs."""

    x: Tensor
    shares: list[Tensor]  # of the batch's nodes that have each colour
    pools: list[Map]  # to the graphs
    spreads: list[list[Map]]  # to the next round's colours, for each of the operators
    messages: list[Messages]


class Operator(NamedTuple):
    """What each node multiplies its own row by, and the rows of its neighbours."""

    own: np.ndarray | float
    neighbours: np.ndarray | float


class Classes:
    """Equal hashes are one class. The classes are numbered round after round."""

    def __init__(self, rounds: Iterable[np.ndarray]) -> None:
        self.firsts: list[np.ndarray] = []  # for each round, an item of each class
        self.of: list[np.ndarray] = []  # and each item's class
        self.starts = [0]
        for hashes in rounds:
            _, first, number = np.unique(hashes, return_index=True, return_inverse=True)
            self.firsts.append(first)
            self.of.append(number.astype(np.int32) + self.starts[-1])
            self.starts.append(self.starts[-1] + len(first))
        self._place = np.zeros(self.starts[-1], np.int32)

    def among(self, matrix: Any) -> tuple[np.ndarray, list[int], Callable[[Any], Any]]:
        """The classes whose columns are in use, where each round starts among them, and a function
        that drops the other columns of any matrix. That holds until the next call.
        """
        present = distinct(torch.from_numpy(matrix.indices)).numpy()
        self._place[present] = np.arange(len(present))

        def narrowed(wide: Any) -> Any:
            parts = wide.data, self._place.take(wide.indices), wide.indptr
            return type(wide)(parts, shape=(wide.shape[0], len(present)))

        return present, np.searchsorted(present, self.starts).tolist(), narrowed


class Colours:
    """The colours of all of a graph's members.

    An operator's weights may depend on nothing but a node's degree, and only the first one hears
    neighbours. With `attributes`, a row for each entry of the adjacency, it does so by `Messages`.
    """

    def __init__(
        self,
        graph: Graph,
        x: Rows,
        attributes: Tensor | None,
        depth: int,
        operators: Sequence[Operator],
    ) -> None:
        adjacency, senders = graph.adjacency, graph.adjacency.senders.numpy()
        kinds = np.uint64(0) if attributes is None else scramble(colours_of(attributes))
        blocks = graph.all_nodes.split(BLOCK_NODES)
        hashes = [np.concatenate([colours_of(pick(x, block)) for block in blocks])]

        def sent(index: int) -> np.ndarray:
            return scramble(scramble(hashes[index])[senders] + kinds)

        for index in range(depth):
            heard = sum_runs(sent(index), adjacency.offsets.numpy())
            hashes.append(scramble(scramble(heard) + hashes[index]))
        self.colours = colours = Classes(hashes)
        self.x = dense(pick(x, torch.from_numpy(colours.firsts[0])))
        self.sizes = graph.sizes.numpy()

        def own(index: int, weights: np.ndarray | float) -> Any:
            nodes = colours.firsts[index + 1]
            values = np.broadcast_to(weights, graph.num_nodes)[nodes]
            return self._matrix(
                values, colours.of[index][nodes], np.arange(len(nodes) + 1), colours
            )

        def around(index: int, weights: np.ndarray | float, classes: Classes) -> Any:
            nodes = torch.from_numpy(colours.firsts[index + 1])
            rows, entries = (each.numpy() for each in adjacency.edges_of(nodes))
            values = np.broadcast_to(weights, graph.num_nodes)[nodes.numpy()][rows]
            columns = classes.of[index][senders[entries] if classes is colours else entries]
            return self._matrix(values, columns, offsets_of(adjacency.counts[nodes]), classes)

        # A row for each round and member.
        self.counts = _stacked(
            self._matrix(1, of, graph.member_offsets, colours) for of in colours.of
        )
        # These have a row for each colour after round 0.
        self.spreads = [_stacked(own(k, each.own) for k in range(depth)) for each in operators]
        self.messages = None if attributes is None else Classes(map(sent, range(depth)))
        weights, classes = operators[0].neighbours, self.messages or colours
        self.heard = _stacked(around(k, weights, classes) for k in range(depth))
        if attributes is None:
            self.spreads[0] += self.heard
        else:
            self.attributes = attributes[np.concatenate(classes.firsts)].to(self.x.dtype)
            of = np.concatenate([colours.of[k][senders[e]] for k, e in enumerate(classes.firsts)])
            self.senders = self._matrix(1, of, np.arange(len(of) + 1), colours)

    def _matrix(self, values: Any, columns: np.ndarray, offsets: Any, classes: Classes) -> Any:
        from scipy.sparse import csr_array

        data = np.broadcast_to(values, columns.shape).astype(self.x.numpy().dtype)
        parts = data, columns.copy(), np.asarray(offsets).astype(np.int32)
        matrix = csr_array(parts, shape=(len(offsets) - 1, classes.starts[-1]))
        matrix.sum_duplicates()
        return matrix

    def batch(self, members: Tensor, mean_pooling: bool) -> ColourBatch:
        """These member graphs, with only the colours that they have."""
        rounds, sizes = np.arange(len(self.colours.starts)), self.sizes[members.numpy()]
        counts = self.counts[(rounds[:-1, None] * len(self.sizes) + members.numpy()).ravel()]
        present, cuts, narrowed = self.colours.among(counts)
        counts = narrowed(counts)
        shares = np.bincount(counts.indices, counts.data) / sizes.sum()
        if mean_pooling:
            counts.data /= np.tile(sizes, len(rounds) - 1).repeat(np.diff(counts.indptr))
        later = present[cuts[1] :] - self.colours.starts[1]
        later_cuts, messages = [cut - cuts[1] for cut in cuts[1:]], []
        if self.messages:
            heard = self.heard[later]
            sent, sent_cuts, only_sent = self.messages.among(heard)
            attributes = self.attributes.index_select(0, torch.from_numpy(sent))
            senders = _maps(narrowed(self.senders[sent]), sent_cuts, cuts[:-1])
            receivers = _maps(only_sent(heard), later_cuts, sent_cuts)
            messages = list(
                map(Messages, attributes.tensor_split(sent_cuts[1:-1]), senders, receivers)
            )
        return ColourBatch(
            self.x.index_select(0, torch.from_numpy(present[: cuts[1]])),
            list(torch.from_numpy(shares).to(self.x.dtype).tensor_split(cuts[1:-1])),
            _maps(counts, (rounds * len(members)).tolist(), cuts),
            [_maps(narrowed(each[later]), later_cuts, cuts[:-1]) for each in self.spreads],
            messages,
        )


def _stacked(matrices: Iterable[Any]) -> Any:
    from scipy.sparse import vstack

    return vstack(list(matrices), "csr")


def _maps(matrix: Any, rows: list[int], columns: list[int]) -> list[Map]:
    """The blocks of a block-diagonal CSR matrix, which lie between these cuts."""
    return list(map(Map, _blocks(matrix, rows, columns), _blocks(matrix.tocsc(), columns, rows)))


def _blocks(matrix: Any, major: list[int], minor: list[int]) -> Iterator[Sparse]:
    for (first, last), shift in zip(pairwise(major), minor, strict=False):
        offsets = matrix.indptr[first : last + 1]
        entries = slice(offsets[0], offsets[-1])
        parts = matrix.indices[entries] - shift, offsets - offsets[0], matrix.data[entries]
        yield Sparse(*map(torch.from_numpy, parts))
