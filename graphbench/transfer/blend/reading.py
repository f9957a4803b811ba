"""How a graph's attributes and flows become matrices. It is fitted once, and a model keeps it."""

import json
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor

from graphbench.features import Columns, flows
from graphbench.features.components import (
    matrix_of,
    principal_axes,
    rarity_of,
    scaled_columns,
    tf_idf,
)
from graphbench.graph import Graph

NARROW = 128  # more attributes than this are cut down to their principal components
WIDEST, MOST_VALUES = 256, 2**25  # a matrix's columns, and its cells
MOST_PLAIN = 64


def width_for(graph: Graph) -> int:
    """How many components a matrix may keep, so that a large graph's views fit in memory."""
    return min(WIDEST, max(MOST_VALUES // graph.num_nodes, 32))


@dataclass(frozen=True, eq=False)
class Reading:
    columns: Columns
    flows: flows.Summaries
    rarity: Tensor | None = None  # of each word
    mean: Tensor | None = None
    axes: Tensor | None = None  # None keeps the columns as they are
    plain: Tensor | None = None  # a wide table's full columns, which trees also get unrotated

    @classmethod
    def of(cls, graph: Graph) -> Self:
        columns, summaries = scaled_columns(graph), flows.shared_by([graph])
        if columns.width <= NARROW:
            return cls(columns, summaries)
        x = matrix_of(columns, graph)
        rarity, plain = rarity_of(columns, x), None
        if graph.attribute_table is not None:
            plain = np.flatnonzero(2 * (x != 0).sum(0) > x.shape[0])[:MOST_PLAIN]
        mean, axes = principal_axes(x if rarity is None else tf_idf(x, rarity), width_for(graph))
        arrays = (None if a is None else torch.from_numpy(a) for a in (rarity, mean, axes, plain))
        return cls(columns, summaries, *arrays)

    def attributes(self, graph: Graph) -> tuple[Tensor, Tensor]:
        """The attributes or their components, and the `plain` columns."""
        x = matrix_of(self.columns, graph)
        plain = _tensor(x[:, [] if self.plain is None else self.plain.numpy()])
        if self.axes is None or self.mean is None:
            return _tensor(x), plain
        x = x if self.rarity is None else tf_idf(x, self.rarity.numpy())
        return _tensor(x @ self.axes.numpy()).sub_(self.mean @ self.axes), plain

    def require_in(self, graph: Graph, name: str) -> None:
        flows.require_flows(self.flows, graph, name)
        self.columns.require_in(graph, name, "model")

    def state(self) -> dict[str, Any]:
        described = {"columns": self.columns, "flows": self.flows}
        return vars(self) | {k: json.dumps(v, default=vars) for k, v in described.items()}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        columns = Columns.from_json(json.loads(state["columns"]))
        summaries = tuple(flows.Flow(*each) for each in json.loads(state["flows"]))
        return cls(columns, summaries, *(state[k] for k in ("rarity", "mean", "axes", "plain")))


def _tensor(x: Any) -> Tensor:
    return torch.from_numpy(x if isinstance(x, np.ndarray) else x.toarray()).float().contiguous()
