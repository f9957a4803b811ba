"""Inputs that came with the data."""

from dataclasses import dataclass
from typing import Literal

import torch
import torch.nn.functional as F
from torch import Tensor

from graphbench.errors import GraphbenchError
from graphbench.features.base import Feature
from graphbench.graph import Graph


@dataclass(frozen=True, kw_only=True)
class Attributes(Feature):
    scaling: Literal["none", "rows", "columns"]

    def __call__(self, graph: Graph) -> Tensor:
        if graph.attributes is None:
            raise GraphbenchError(
                "a graph here has no node attributes. With data=file, give data.attributes (and "
                "data.source_attributes); otherwise use structural ones, such as features=degree."
            )
        x = graph.attributes
        if self.scaling == "rows":
            return F.normalize(x, p=1)
        if self.scaling == "columns":
            deviation, mean = torch.std_mean(x, dim=0, correction=0)
            return (x - mean) / torch.where(deviation > 0, deviation, 1)
        return x
