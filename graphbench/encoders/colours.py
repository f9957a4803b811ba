"""Batches of graphs with a row for each Weisfeiler-Lehman colour, in place of one for each node.

After k layers, nodes that share a colour after k rounds have the same state, in whichever graph
they are. So a layer needs one row a colour, and the number of nodes that the row stands for.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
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
COLOURS_AT_ONCE = 2**20  # the whole set's, times the batches that are collated together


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
    shares: Sequence[Tensor]  # of the batch's nodes that have each colour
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
        self.count = self.starts.pop()


class Present:
    """The classes whose columns a matrix uses, numbered apart for each batch, round after round.

    Each row of a matrix belongs to a batch, its owner.
    """

    def __init__(self, classes: Classes, matrix: Any, owners: np.ndarray, batches: int) -> None:
        self._count = count = max(classes.count, 1)
        keys = distinct(torch.from_numpy(self._keys(matrix, owners))).numpy()
        self.owners, self.classes = np.divmod(keys, count)
        self._place = np.empty(batches * count, np.int32)
        self._place[keys] = np.arange(len(keys))
        starts = np.add.outer(np.arange(batches) * count, classes.starts)
        self.cuts = [*np.searchsorted(keys, starts.ravel()).tolist(), len(keys)]

    def narrowed(self, matrix: Any, owners: np.ndarray) -> Any:
        """With a column for each of these classes."""
        parts = matrix.data, self._place.take(self._keys(matrix, owners)), matrix.indptr
        return type(matrix)(parts, shape=(matrix.shape[0], len(self.classes)))

    def _keys(self, matrix: Any, owners: np.ndarray) -> np.ndarray:
        return matrix.indices + (owners.astype(np.int32) * self._count).repeat(
            np.diff(matrix.indptr)
        )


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

        def by_colour(rows: Callable[[int], Any], classes: Classes) -> Any:
            """A row for each colour. Those of round 0 are empty."""
            empty = self._matrix(1, np.zeros(0, np.int32), np.zeros(len(self.x) + 1), classes)
            return _stacked([empty, *map(rows, range(depth))])

        self.spreads = [by_colour(partial(own, weights=each.own), colours) for each in operators]
        self.messages, classes = None, colours
        if attributes is not None:  # the last round sends none
            self.messages = classes = Classes([*map(sent, range(depth)), np.zeros(0)])
            self.attributes = attributes[np.concatenate(classes.firsts)].to(self.x.dtype)
            of = np.concatenate([colours.of[k][senders[e]] for k, e in enumerate(classes.firsts)])
            self.senders = self._matrix(1, of, np.arange(len(of) + 1), colours)
        heard = by_colour(
            partial(around, weights=operators[0].neighbours, classes=classes), classes
        )
        if attributes is None:
            self.spreads[0] += heard
        else:
            self.heard = heard

    def _matrix(self, values: Any, columns: np.ndarray, offsets: Any, classes: Classes) -> Any:
        from scipy.sparse import csr_array

        data = np.broadcast_to(values, columns.shape).astype(self.x.numpy().dtype)
        parts = data, columns.copy(), np.asarray(offsets).astype(np.int32)
        matrix = csr_array(parts, shape=(len(offsets) - 1, classes.count))
        matrix.sum_duplicates()
        return matrix

    def batches(self, groups: Sequence[Tensor], mean_pooling: bool) -> Iterator[ColourBatch]:
        """For each group of member graphs, those graphs with only the colours that they have."""
        most = max(each.count for each in (self.colours, self.messages) if each)
        step = max(1, COLOURS_AT_ONCE // most)
        for start in range(0, len(groups), step):
            yield from self._collate(
                [g.numpy() for g in groups[start : start + step]], mean_pooling
            )

    def _collate(self, groups: list[np.ndarray], mean_pooling: bool) -> Iterator[ColourBatch]:
        """Several at a time, since a small one is mostly SciPy's overhead.

        Every matrix is block-diagonal, with a block for each batch and round.
        """
        rounds, members = len(self.colours.starts), len(self.sizes)
        rows = np.concatenate([each + k * members for each in groups for k in range(rounds)])
        heights = np.repeat([len(each) for each in groups], rounds)
        counts, owners = self.counts[rows], (np.arange(len(heights)) // rounds).repeat(heights)
        colours = Present(self.colours, counts, owners, len(groups))
        counts, cuts = colours.narrowed(counts, owners), colours.cuts
        nodes = np.array([self.sizes[each].sum() for each in groups])
        share = np.bincount(counts.indices, counts.data) / nodes[colours.owners]
        shares = torch.from_numpy(share).to(self.x.dtype).tensor_split(cuts[1:-1])
        if mean_pooling:
            counts.data /= self.sizes[rows % members].repeat(np.diff(counts.indptr))
        pools = _maps(counts, [0, *heights.cumsum().tolist()], cuts)
        spreads = [
            _maps(colours.narrowed(each[colours.classes], colours.owners), cuts[1:], cuts[:-1])
            for each in self.spreads
        ]
        messages = []
        if self.messages:
            heard = self.heard[colours.classes]
            sent = Present(self.messages, heard, colours.owners, len(groups))
            attributes = self.attributes.index_select(0, torch.from_numpy(sent.classes))
            senders = _maps(
                colours.narrowed(self.senders[sent.classes], sent.owners), sent.cuts, cuts
            )
            receivers = _maps(sent.narrowed(heard, colours.owners), cuts[1:], sent.cuts[:-1])
            messages = list(
                map(Messages, attributes.tensor_split(sent.cuts[1:-1]), senders, receivers)
            )
        for first in range(0, len(heights), rounds):
            own, inputs = (
                slice(first, first + rounds),
                colours.classes[cuts[first] : cuts[first + 1]],
            )
            x = self.x.index_select(0, torch.from_numpy(inputs))
            yield ColourBatch(
                x, shares[own], pools[own], [each[own] for each in spreads], messages[own]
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
