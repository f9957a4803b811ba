"""A graph as it was read, with its name and labels."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

from graphbench.graph import Graph, Rows
from graphbench.graph.graph import digest_of

if TYPE_CHECKING:
    import pyarrow as pa

NAMESPACE = "file"  # ids that users chose mean the same node in each of their graphs
UNLABELLED = -1

Parts = tuple[Tensor, Tensor, Tensor]  # train, validation, test
Kind = Literal["classes", "numbers", "multi"]


@dataclass(frozen=True, eq=False)
class Labels:
    """What is known of each node or member graph. The kind says what `values` holds.

    classes: [items] class numbers, UNLABELLED where there is none.
    numbers: [items] floats, NaN where there is none.
    multi: [items, labels] floats that are 0, 1, or NaN for a gap.
    """

    values: Tensor
    classes: tuple[str, ...]  # the names of the classes, of the number, or of the labels
    kind: Kind = "classes"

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
        known = self.values != UNLABELLED if self.kind == "classes" else ~self.values.isnan()
        return (known.any(1) if self.kind == "multi" else known).nonzero().flatten()

    @property
    def counts(self) -> Tensor:
        """How many items have each class, or each of several labels."""
        if self.kind == "multi":
            return (self.values == 1).sum(0)
        return torch.bincount(self.values[self.labelled], minlength=len(self.classes))

    @property
    def wording(self) -> str:
        """What follows the word "labelled"."""
        count = len(self.classes)
        return {
            "classes": f"in {count:,} class{'es' if count != 1 else ''}",
            "numbers": "with numbers",
            "multi": f"with any of {count:,} labels",
        }[self.kind]

    def in_terms_of(self, names: tuple[str, ...]) -> "Labels":
        """With these classes or labels, matched by name. Any other becomes a gap."""
        if self.kind == "numbers":
            return self
        if self.kind == "multi":
            gap = torch.full((len(self.values),), torch.nan)
            columns = dict(zip(self.classes, self.values.T, strict=True))
            return Labels(torch.stack([columns.get(n, gap) for n in names], 1), names, "multi")
        number = {name: index for index, name in enumerate(names)}
        numbers = torch.tensor([*(number.get(n, UNLABELLED) for n in self.classes), UNLABELLED])
        return Labels(numbers[self.values], names)

    def as_classes(self) -> "Labels":
        """One class an item, for a picture: a number's quartile, or an item's commonest label."""
        if self.kind == "classes":
            return self
        values, known = torch.full((len(self.values),), UNLABELLED), self.labelled
        if self.kind == "multi":
            sizes, commonest = ((self.values[known] == 1) * self.counts).max(1)
            values[known] = torch.where(sizes > 0, commonest, len(self.classes))
            return Labels(values, (*self.classes, "none of the labels"))
        ranks = self.values[known].unique(return_inverse=True)[1]
        values[known] = Labels.from_quantiles(ranks, 4).values
        return Labels(values, tuple(f"quartile {each}" for each in "1234"))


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
    splits_named: bool = False  # whether data.splits gave them, and not the graph's own file
    # From data.groups, a number for each item. An item that was given no group is one by itself.
    node_groups: Tensor | None = None
    graph_groups: Tensor | None = None
    # A number for each molecule's scaffold, where those stand in for data.groups.
    scaffolds: Tensor | None = None
    # From data.label_time, floats that are NaN where there is none.
    node_times: Tensor | None = None
    graph_times: Tensor | None = None
    unread_labels: str = ""  # why the labels in the graph's own file were left out
    labels_guessed: bool = False  # nobody named their column, so it may hold something else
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

    def labels_at(self, level: str) -> Labels | None:
        return self.graph_labels if level == "graphs" else self.labels

    def groups_at(self, level: str) -> Tensor | None:
        return self.graph_groups if level == "graphs" else self.node_groups

    def __repr__(self) -> str:
        graph = self.graph
        parts = [repr(self.name), f"{graph.num_nodes:,} nodes", f"{graph.num_edges:,} edges"]
        if graph.num_members > 1:
            parts.insert(1, f"{graph.num_members:,} graphs")
        if (columns := graph.attribute_table or graph.attributes) is not None:
            parts.append(f"{columns.shape[1]:,} attributes")
        if labels := self.labels or self.graph_labels:
            parts.append(f"{len(labels.labelled):,} labelled {labels.wording}")
        return f"Network({', '.join(parts)})"

    @cached_property
    def digest(self) -> str:
        """A hash of everything that can affect a score."""
        labels = [self.labels, self.graph_labels, self.triples and self.triples[1]]
        parts = [part for split in (*self.node_splits, *self.graph_splits) for part in split]
        cut_by = self.node_groups, self.graph_groups, self.node_times, self.graph_times
        is_cut = parts or any(each is not None for each in cut_by)
        return digest_of(
            self.graph.digest,
            *(each.values if each else None for each in labels),
            self.triples[0] if self.triples else None,
            *(self.public_split or ()),
            *(() if self.scaffolds is None else (self.scaffolds,)),
            *((f"{len(self.node_splits)} {self.splits_named}", *parts, *cut_by) if is_cut else ()),
        )
