"""A graph as one layer passes messages over it: one direction, with weights and attributes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
import torch
from torch import Tensor

from graphbench.errors import GraphbenchError
from graphbench.graph.adjacency import Adjacency
from graphbench.graph.edge_list import EdgeList, Side
from graphbench.graph.graph import Graph
from graphbench.graph.sampled import SampledGraph

COUNT = "count"  # the value that every edge has: how often it is listed
OPPOSITE: dict[Side, Side] = {"in": "out", "out": "in", "all": "all"}


@dataclass(frozen=True, eq=False, kw_only=True)
class View(Graph):
    weights: Tensor | None  # of each entry
    edge_attributes: Tensor | None
    # Weighted, and those of the whole graph where this is of a sample.
    in_degree: Tensor
    out_degree: Tensor
    loops: bool  # whether a layer may add them; Dir-GNN has a term of its own for the node
    scale: Tensor | None
    core: int | None

    @property
    def degree(self) -> Tensor:
        return self.in_degree

    @property
    def sampling_weights(self) -> Tensor | None:
        return self.scale

    def representative(self, rows: Tensor) -> Tensor:
        return rows[: self.core]


@dataclass(frozen=True)
class EdgeInputs:
    """The edge values that an encoder reads. A source without them has weights 1, attributes 0."""

    weight: str | None = None
    attributes: tuple[str, ...] = ()

    @classmethod
    def named(cls, weight: str | int | None, attributes: Sequence[str | int]) -> Self:
        """A number stands for that column of a table without a header."""

        def name(key: str | int) -> str:
            return key if isinstance(key, str) else f"column {key}"

        return cls(None if weight is None else name(weight), tuple(map(name, attributes)))

    def view(self, graph: Graph, side: Side) -> Graph:
        """In it, each node hears from its neighbours on this side."""
        if side == "all" and self == EdgeInputs():
            return graph
        return graph.cached((self, side), partial(self._view, graph, side))

    def _view(self, graph: Graph, side: Side) -> View:
        adjacency, weights, attributes = graph.adjacency, None, None
        if self.weight is not None:
            weights = self._weights(graph, side)
        if self.attributes:
            attributes = graph.of_entries((self, side, "values"), partial(self._values, side=side))
        if side != "all":
            kept = EdgeInputs()._weights(graph, side).nonzero().flatten()
            shape = adjacency.num_receivers, adjacency.num_senders
            ends = adjacency.receivers[kept], adjacency.senders[kept]
            adjacency = Adjacency.from_sorted(*ends, shape)
            weights = None if weights is None else weights[kept]
            attributes = None if attributes is None else attributes[kept]
        return View(
            adjacency,
            graph.member_offsets,
            weights=weights,
            edge_attributes=attributes,
            in_degree=self._degree(graph, side),
            out_degree=self._degree(graph, OPPOSITE[side]),
            loops=side == "all",
            scale=graph.sampling_weights,
            core=graph.core if isinstance(graph, SampledGraph) else None,
        )

    def _weights(self, graph: Graph, side: Side) -> Tensor:
        def compute(whole: Graph) -> Tensor:
            cells = None if self.weight is None else _cells(whole.listed_edges, self.weight)
            if cells is None or np.isnan(cells).all():
                return (_totals(whole, side, 1.0) > 0).float()
            if (cells < 0).any():
                raise GraphbenchError(
                    f"encoder.edge_weight={self.weight}: a weight cannot be negative, and one is "
                    f"{np.nanmin(cells):g}. gin and gat take any values as encoder.edge_attributes."
                )
            return _totals(whole, side, np.nan_to_num(cells, nan=np.nanmedian(cells)))

        return graph.of_entries(("weights", self.weight, side), compute)

    def _values(self, whole: Graph, side: Side) -> Tensor:
        columns = [_cells(whole.listed_edges, name) for name in self.attributes]
        known = [0.0 if cells is None else np.nan_to_num(cells) for cells in columns]
        return torch.stack([_totals(whole, side, cells) for cells in known], dim=1).asinh()

    def _degree(self, graph: Graph, side: Side) -> Tensor:
        def compute(graph: Graph) -> Tensor:
            weights, offsets = self._weights(graph, side), graph.adjacency.offsets
            return torch.segment_reduce(weights, "sum", offsets=offsets, unsafe=True)

        if isinstance(graph, SampledGraph) and graph.true_degree is not None:
            return graph.of_whole(("degree", self.weight, side), compute)
        return compute(graph)

    def require_in(self, graph: Graph, name: str) -> None:
        edges = graph.listed_edges
        asked = [("edge_attributes", each) for each in self.attributes]
        for key, value in asked if self.weight is None else [("edge_weight", self.weight), *asked]:
            if _cells(edges, value) is None:
                raise GraphbenchError(
                    f"encoder.{key}: the edges of {name} have no number {value!r}. They have "
                    f"{', '.join(_choices(edges))}. data.edge_values names the columns to read."
                )
        if self.weight is not None:
            self._weights(graph, "all")


def _cells(edges: EdgeList, name: str) -> np.ndarray | None:
    """A column of numbers, `count`, or COLUMN.CATEGORY."""
    for column in edges.values:
        if not edges.is_category(column) and name == column:
            return edges.numbers(column)
        if edges.is_category(column) and name.startswith(f"{column}."):
            return edges.numbers(column, name.removeprefix(f"{column}."))
    return np.ones(len(edges)) if name == COUNT else None


def _choices(edges: EdgeList) -> list[str]:
    names = [COUNT]
    for column, cells in edges.values.items():
        if edges.is_category(column):
            names += [f"{column}.{category}" for category in cells.cat.categories[:8]]
        else:
            names.append(column)
    return list(dict.fromkeys(names))


def _totals(graph: Graph, side: Side, cells: np.ndarray | float) -> Tensor:
    """For each entry, the sum over its rows that lie on this side of its receiver."""
    edges, size = graph.listed_edges, len(graph.adjacency.senders)
    outgoing, incoming = graph.cached(
        "entries of rows", lambda: [graph.entries_of(ends) for ends in edges.seen_from("all")]
    )
    chosen = {"in": [incoming], "out": [outgoing]}.get(side) if edges.directed else None
    totals = np.zeros(size)
    for entries in chosen or [incoming, outgoing]:
        totals += np.bincount(entries, cells * edges.counts, size)
    return torch.from_numpy(totals).float().to(graph.device)
