"""Each node's edges in summary: their direction, repeats, values and times.

No statistic of the graph scales a column, and times are fractions of the graph's own period, so
next month's graph is comparable.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from graphbench.data.files.wording import listed, shown
from graphbench.errors import GraphbenchError
from graphbench.features.base import Feature
from graphbench.graph import Graph
from graphbench.graph.edge_list import Side

MOST_CATEGORIES = 16  # of a column, the commonest
WIDTHS = {"degree": 1, "reciprocity": 2, "count": 1, "time": 5, "numbers": 5, "category": 1}


class Flow(NamedTuple):
    """A few columns about the edges on one side of a node. A checkpoint keeps it as a list."""

    kind: str
    side: Side
    column: str = ""
    category: str | None = None


Summaries = tuple[Flow, ...]


@dataclass(frozen=True)
class Flows(Feature):
    def __call__(self, graph: Graph) -> Tensor:
        return summarise(graph, shared_by([graph]))


def shared_by(graphs: Sequence[Graph]) -> Summaries:
    """The summaries that say something in every one of these graphs."""
    first, *others = (graph.cached("summaries", partial(_of, graph)) for graph in graphs)
    return tuple(each for each in first if all(each in other for other in others))


def left_over(graphs: Sequence[Graph], read: Summaries) -> Summaries:
    """Theirs that these do not cover. A new category of a column that is read adds nothing."""
    covered = {each[:3] for each in read}
    return tuple(each for each in shared_by(graphs) if each[:3] not in covered)


def _of(graph: Graph) -> Summaries:
    if (edges := graph.edge_list) is None:
        return ()
    found = [Flow("reciprocity", "out")] if edges.directed else []
    sides: list[Side] = ["in", "out"] if edges.directed else ["all"]
    for side in sides:
        if edges.directed:
            found.append(Flow("degree", side))
        if edges.counts.sum(dtype=float) > graph.num_links + 0.5:
            found.append(Flow("count", side))
        if edges.times is not None:
            found.append(Flow("time", side))
        for name, cells in edges.values.items():
            if edges.is_category(name):
                counts = cells.value_counts().rename(index=str).to_dict()
                common = sorted(filter(counts.get, counts), key=lambda c: (-counts[c], c))
                chosen = sorted(common[:MOST_CATEGORIES])
                found += [Flow("category", side, name, each) for each in chosen]
            else:
                found.append(Flow("numbers", side, name))
    return tuple(found)


def width_of(summaries: Summaries) -> int:
    return sum(WIDTHS[each.kind] for each in summaries)


def described(summaries: Summaries) -> str:
    words = {"degree": "direction", "reciprocity": "direction", "count": "repeats", "time": "times"}
    names = (words.get(each.kind) or shown(each.column) for each in summaries)
    return f"the edges' {', '.join(dict.fromkeys(names))}"


def require_flows(summaries: Summaries, graph: Graph, name: str) -> None:
    """Refuses a graph whose edges lack what a saved model reads. Any category may be absent."""
    if not summaries:
        return
    edges = graph.listed_edges
    if not edges.directed and any(each.side != "all" for each in summaries):
        raise GraphbenchError(
            f"the model was fitted on a directed graph, and {name} was read as undirected. "
            "Set data.directed=true."
        )
    if edges.times is None and any(each.kind == "time" for each in summaries):
        raise GraphbenchError(
            f"the model reads the edges' times, and {name} has none. Name them with data.time."
        )
    wanted = {each.column: each.kind == "category" for each in summaries if each.column}
    if lacking := [column for column in wanted if column not in edges.values]:
        raise GraphbenchError(
            f"the model reads the edge values {listed(list(wanted))}, and {name} lacks "
            f"{listed(lacking)}. Give its edges such a column, and name them with "
            "data.edge_values if it is ignored."
        )
    for column, is_category in wanted.items():
        if edges.is_category(column) != is_category:
            raise GraphbenchError(
                f"the model reads the edges' {shown(column)} as "
                f"{'categories' if is_category else 'numbers'}, which in {name} they are not. "
                "Write them as in the graph that it was fitted on."
            )


def summarise(graph: Graph, summaries: Summaries) -> Tensor:
    """[nodes, width_of(summaries)]. A node with no such edges has zeros."""
    rows = torch.zeros(width_of(summaries), graph.num_nodes)
    sides = {side: _Edges(graph, side) for side in {each.side for each in summaries}}
    columns = (column for each in summaries for column in sides[each.side].columns(each))
    for row, column in zip(rows, columns, strict=True):
        row.copy_(torch.from_numpy(np.nan_to_num(column)))
    return rows.T.contiguous().to(graph.device)


class _Edges:
    """The rows on one side of each node."""

    def __init__(self, graph: Graph, side: Side) -> None:
        self.graph, self.edges, self.size = graph, graph.listed_edges, graph.num_nodes
        self.ends = self.edges.seen_from(side)

    def columns(self, summary: Flow) -> list[np.ndarray]:
        if summary.kind == "degree":
            return [np.log1p(self.graph.directed_degrees[int(summary.side == "in")].numpy())]
        if summary.kind == "reciprocity":
            degree = self.graph.degree.cpu().numpy()
            mutual = self.graph.directed_degrees.sum(0).numpy() - degree
            return [np.log1p(mutual), _ratio(mutual, degree)]
        if summary.kind == "count":
            return [np.log1p(self.total(1.0))]
        if summary.kind == "time":
            _, mean, first, last, deviation = self.statistics(self.phases)
            return [mean, first, last, deviation, last - first]
        if summary.column not in self.edges.values:  # a graph that is only pre-trained on
            return list(np.zeros((WIDTHS[summary.kind], self.size)))
        cells = self.edges.numbers(summary.column, summary.category)
        if summary.kind == "category":
            return [_ratio(self.total(cells), self.total(1.0))]
        return [np.arcsinh(each) for each in self.statistics(cells)]

    @property
    def phases(self) -> np.ndarray:
        """The times, from 0 at the first edge of their graph to 1 at its last."""
        times, count = self.edges.times, self.graph.num_members
        if times is None:
            return np.full(len(self.edges), np.nan)
        member = self.graph.member_of.cpu().numpy()[self.edges.ends[0]]
        first, last = (_extreme(pick, [member], times, count) for pick in (np.fmin, np.fmax))
        return (times - first[member]) / np.where(last > first, last - first, 1)[member]

    def total(self, cells: np.ndarray | float) -> np.ndarray:
        weights = np.nan_to_num(cells) * self.edges.counts
        return np.sum([np.bincount(ends[0], weights, self.size) for ends in self.ends], axis=0)

    def statistics(self, cells: np.ndarray) -> list[np.ndarray]:
        """The sum, mean, least, greatest and standard deviation of the cells that are known."""
        nodes = [ends[0] for ends in self.ends]
        total, count = self.total(cells), self.total(~np.isnan(cells))
        mean = _ratio(total, count)
        squares = sum(
            np.bincount(each, np.nan_to_num(cells - mean[each]) ** 2 * self.edges.counts, self.size)
            for each in nodes
        )
        extremes = [_extreme(pick, nodes, cells, self.size) for pick in (np.fmin, np.fmax)]
        return [total, mean, *extremes, np.sqrt(_ratio(np.asarray(squares), count))]


def _ratio(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return part / np.where(whole > 0, whole, 1)


def _extreme(pick: np.ufunc, owners: list[np.ndarray], cells: np.ndarray, size: int) -> np.ndarray:
    found = np.full(size, np.nan)
    for each in owners:
        pick.at(found, each, cells)
    return found
