"""A graph as it was read, with its name and labels."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

from graphbench.graph import Graph, Rows
from graphbench.graph.graph import digest_of

if TYPE_CHECKING:
    import pyarrow as pa

UNLABELLED = -1

Parts = tuple[Tensor, Tensor, Tensor]  # train, validation, test


@dataclass(frozen=True, eq=False)
class Labels:
    """A class number for each node or member graph, UNLABELLED where there is none."""

    values: Tensor
    classes: tuple[str, ...]

    @classmethod
    def from_values(cls, values: Iterable[object]) -> Self:
        """Numbers the classes in the natural order of their names. None is no label."""
        names = [None if value is None else str(value) for value in values]
        classes = sorted({name for name in names if name is not None}, key=_natural)
        number: dict[str | None, int] = {name: i for i, name in enumerate(classes)}
        numbers = [number.get(name, UNLABELLED) for name in names]
        return cls(torch.tensor(numbers, dtype=torch.long), tuple(classes))

    @classmethod
    def from_quantiles(cls, values: Tensor, bins: int) -> Self:
        """Equal values share the bin of the first of them, so no label depends on their order."""
        rounded = values.double().round(decimals=9)
        smaller = torch.searchsorted(rounded.sort().values, rounded)
        return cls(bins * smaller // len(values), tuple(str(b + 1) for b in range(bins)))

    @property
    def labelled(self) -> Tensor:
        return (self.values != UNLABELLED).nonzero().flatten()

    @property
    def counts(self) -> Tensor:
        return torch.bincount(self.values[self.labelled], minlength=len(self.classes))


def _natural(name: str) -> tuple[bool, int, str]:
    number = re.fullmatch(r"-?[0-9]{1,18}", name)
    return number is None, int(name) if number else 0, name


@dataclass(frozen=True, eq=False)
class EdgeRows:
    """The edges as a file or object lists them, with their order, repeats and self-loops."""

    ends: np.ndarray  # [2, rows] of int32, in the graph's own numbering of the nodes
    columns: "dict[str, pa.Array | pa.ChunkedArray]"  # the rows' other values; null where missing
    directed: bool | None = None  # None: the format does not say
    # In a directed file that also has undirected edges, a mask of those rows.
    undirected: np.ndarray | None = None
    mirrored: bool = False  # the format lists an undirected edge from both ends, as a matrix does
    end_names: tuple[str, str] | None = None  # a table's names for the two ends


@dataclass(frozen=True, eq=False)
class Network:
    """A graph with its name and labels, as `graphbench.load` returns it.

    Only tasks look at anything but `graph`. The comments below explain the other fields.
    """

    name: str
    graph: Graph
    labels: Labels | None = None  # of the nodes
    graph_labels: Labels | None = None  # of the member graphs
    member_names: tuple[str, ...] | None = None
    public_split: tuple[Tensor, Tensor, Tensor] | None = None  # train, validation, test nodes
    # Every split that a file holds, of its nodes or of its member graphs.
    node_splits: tuple[Parts, ...] = ()
    graph_splits: tuple[Parts, ...] = ()
    edge_rows: EdgeRows | None = None  # from users' files and objects
    triples: tuple[Tensor, Labels] | None = None  # [2, n] heads and tails, and their relations
    # Networks with one namespace mean the same thing by the same node id, so edges held out of
    # one are removed from the others. None: the ids mean nothing outside this network.
    namespace: str | None = None
    path: str = ""  # of a user's file
    credit: str = ""  # of a published network
    # Where the attributes are embeddings that graphbench wrote: its record of the edges behind
    # them, or "" if their file keeps none.
    embedded_edges: str | None = None
    self_loops: int = 0  # edge rows that reading dropped
    duplicates: int = 0
    notes: tuple[str, ...] = field(default=())

    @classmethod
    def from_edges(
        cls,
        name: str,
        first: ArrayLike,
        second: ArrayLike,
        num_nodes: int,
        *,
        sizes: ArrayLike | None = None,
        attributes: Rows | None = None,
        ids: np.ndarray | None = None,
        **fields: Any,
    ) -> Self:
        """Makes the edge rows a simple undirected graph, and counts those that this drops."""
        graph = Graph.from_edges(
            first, second, num_nodes, sizes=sizes, attributes=attributes, ids=ids
        )
        loops = int(np.count_nonzero(np.equal(first, second)))
        duplicates = int(np.size(first)) - loops - graph.num_edges
        return cls(name, graph, self_loops=loops, duplicates=duplicates, **fields)

    def __repr__(self) -> str:
        graph = self.graph
        parts = [repr(self.name), f"{graph.num_nodes:,} nodes", f"{graph.num_edges:,} edges"]
        if graph.num_members > 1:
            parts.insert(1, f"{graph.num_members:,} graphs")
        if graph.attributes is not None:
            parts.append(f"{graph.attributes.shape[1]:,} attributes")
        if labels := self.labels or self.graph_labels:
            parts.append(f"{len(labels.labelled):,} labelled in {len(labels.classes)} classes")
        return f"Network({', '.join(parts)})"

    @cached_property
    def digest(self) -> str:
        """A hash of everything that can affect a score."""
        labels = [self.labels, self.graph_labels, self.triples and self.triples[1]]
        return digest_of(
            self.graph.digest,
            *(each.values if each else None for each in labels),
            self.triples[0] if self.triples else None,
            *(self.public_split or ()),
        )
