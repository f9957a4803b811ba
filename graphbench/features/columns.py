"""A choice of attribute columns and their scale, made once and applied alike to every graph."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor

from graphbench.data.files.wording import counted, listed
from graphbench.errors import GraphbenchError
from graphbench.graph import Graph, Rows, SparseRows
from graphbench.graph.rows import concatenate, scale_columns, to_scipy


def usual_scale(x: Any) -> tuple[np.ndarray, np.ndarray]:
    """What to subtract from each column of an array or sparse matrix, and what to divide it by.

    A column is standardised, unless it is 0 or 1 throughout or mostly zero, as categories and
    words are. Then its zeros stay, and its other values get a root mean square of 1.
    """
    filled = np.asarray((x != 0).sum(0))
    squares = np.asarray((x.astype(float) ** 2).sum(0))
    shift, scale = np.zeros(x.shape[1]), np.sqrt(squares / filled.clip(1))
    if isinstance(x, np.ndarray):
        full = (filled > len(x) / 2) & ((x == 1).sum(0) < filled)
        shift[full], scale[full] = x[:, full].mean(0, float), x[:, full].std(0, float)
    return shift, np.where(scale > 1e-7 * np.abs(shift), scale, 1)


@dataclass(frozen=True)
class Columns:
    """Plain data, which a checkpoint keeps."""

    count: int
    names: tuple[str, ...] | None = None  # None: known by position alone
    shift: tuple[float, ...] | None = None  # None until `with_scale_of`
    scale: tuple[float, ...] | None = None

    @classmethod
    def shared_by(cls, graphs: Sequence[Graph]) -> Self:
        """Matched by name, or by position where a graph's columns have no names."""
        counts = {0 if graph.attributes is None else graph.attributes.shape[1] for graph in graphs}
        named = [graph.attribute_names for graph in graphs if graph.attribute_names]
        others = list(map(set, named))
        names = tuple(n for each in named[:1] for n in each if all(n in o for o in others))
        if len(named) == len(graphs):
            return cls(len(names), names)
        if len(counts) > 1 or (named and len(names) not in counts):
            return cls(0)
        return cls(counts.pop(), names or None)

    def without(self, other: "Columns") -> "Columns":
        if not other.count:
            return self
        if self.names is None or other.names is None:
            return Columns(0)
        taken = set(other.names)
        names = tuple(name for name in self.names if name not in taken)
        return Columns(len(names), names)

    def with_scale_of(self, graphs: Sequence[Graph]) -> Self:
        if not self.count:
            return self
        x = concatenate([self.read(graph) for graph in graphs], dim=0)
        shift, scale = usual_scale(x.cpu().numpy() if isinstance(x, Tensor) else to_scipy(x))
        return replace(self, shift=tuple(shift.tolist()), scale=tuple(scale.tolist()))

    def __str__(self) -> str:
        names = f" ({listed(self.names)})" if self.names else ""
        return counted(self.count, "attribute") + names

    def require_in(self, graph: Graph, name: str) -> None:
        here = Columns.shared_by([graph])
        by_name = self.names is not None and here.names is not None
        if self.count and (self.without(here).count if by_name else self.count != here.count):
            lacking = f"; it lacks {listed(self.without(here).names or ())}" if by_name else ""
            raise GraphbenchError(
                f"the checkpoint reads {self}, and {name} has {here}{lacking}. Give those with "
                "data.attributes, or leave out checkpoint= to pre-train anew."
            )

    def read(self, graph: Graph) -> Rows:
        """These columns of the graph's attributes, in this order, unscaled."""
        x, theirs = graph.attributes, graph.attribute_names
        if x is None or not self.count:
            return torch.zeros(graph.num_nodes, 0, device=graph.device)
        if self.names is None or theirs is None or self.names == theirs:
            return x
        place = {name: index for index, name in enumerate(theirs)}
        chosen = [place[name] for name in self.names]
        if isinstance(x, Tensor):
            return x[:, chosen]
        return SparseRows.from_scipy(to_scipy(x)[:, chosen]).to(graph.device)

    def scaled(self, graph: Graph) -> Rows:
        """With no scale yet, large values are only compressed, which needs no statistics."""
        x = self.read(graph)
        if self.shift is None or self.scale is None:
            return x.asinh() if isinstance(x, Tensor) else replace(x, values=x.values.asinh())
        shift, scale = (torch.tensor(each).to(graph.device) for each in (self.shift, self.scale))
        if isinstance(x, SparseRows) and not any(self.shift):
            return scale_columns(x, 1 / scale)
        return ((x if isinstance(x, Tensor) else x.dense) - shift) / scale
