"""Inputs that came with the data."""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal

import torch
import torch.nn.functional as F

from graphbench.errors import GraphbenchError
from graphbench.features.base import Feature
from graphbench.features.columns import Columns
from graphbench.graph import Graph, Rows, SparseRows, dense
from graphbench.graph.rows import to_scipy


@dataclass(frozen=True, kw_only=True)
class Attributes(Feature):
    optional: ClassVar[bool] = False

    scaling: Literal["none", "rows", "columns", "auto"]

    def __call__(self, graph: Graph) -> Rows:
        """With nothing fitted beforehand, as for a released checkpoint: complete numbers alone."""
        if graph.attribute_table is not None:
            graph = replace(graph, attribute_table=None)
        columns = Columns.shared_by([graph])
        return self.read(graph, columns.with_scale_of([graph]) if self.is_fitted else columns)

    @property
    def is_fitted(self) -> bool:
        """Whether the scale is the source's, and so is kept with the encoder."""
        return self.scaling == "auto"

    def read(self, graph: Graph, columns: Columns) -> Rows:
        if not graph.has_attributes and not self.optional:
            raise GraphbenchError(
                "a graph here has no node attributes. With data=file, give data.attributes (and "
                "data.source_attributes); otherwise use structural ones, such as features=degree."
            )
        x = columns.scaled(graph) if self.is_fitted else columns.read(graph)
        if self.scaling == "rows" and isinstance(x, SparseRows):
            x = SparseRows.from_scipy(matrix := to_scipy(x))
            totals = torch.from_numpy(abs(matrix).sum(1))
            return replace(x, values=x.values / totals[x.pattern.receivers]).to(graph.device)
        if self.scaling == "rows":
            return F.normalize(dense(x), p=1)
        if self.scaling == "columns" and columns.count:
            deviation, mean = torch.std_mean(dense(x), dim=0, correction=0)
            return (dense(x) - mean) / torch.where(deviation > 0, deviation, 1)
        return x


@dataclass(frozen=True, kw_only=True)
class AnyAttributes(Attributes):
    """Whatever attributes there are. Those that the source lacks join the encoder's output."""

    optional = True
