"""A probe fitted twice: on all the columns, and on the leading ones alone.

With few labels, neighbours' means that say nothing drown the few inputs that say something.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from graphbench.tasks.heads import Head
from graphbench.tasks.kinds import Examples, LabelKind
from graphbench.tasks.probes.base import Probe

WEIGHTS = torch.linspace(0, 1, 5, dtype=torch.double)


@dataclass(frozen=True)
class Mixed(Head):
    whole: Head
    leading: Head
    columns: int
    weight: float | None = None  # of the whole; None gives both heads' scores side by side

    def __call__(self, z: Tensor) -> Tensor:
        both = torch.cat([self.whole(z), self.leading(z[:, : self.columns])], dim=1)
        return both if self.weight is None else mix(both, self.weight)


def mix(both: Tensor, weight: float) -> Tensor:
    whole, leading = both.chunk(2, dim=1)
    return leading.lerp(whole, weight)


def weight_of(held_out: Tensor, squared_error: Callable[[Tensor], float]) -> float:
    """The posterior mean under normal errors: a half until the labels say otherwise."""
    errors = torch.tensor([squared_error(mix(held_out, float(each))) for each in WEIGHTS])
    return float((-len(held_out) / 2 * (errors.double() + 1e-12).log()).softmax(0) @ WEIGHTS)


@dataclass(frozen=True)
class TwoViews(Probe):
    probe: Probe
    columns: int

    def fit(self, z: Tensor, splits: Sequence[Examples], kind: LabelKind) -> list[Head]:
        views = (self.probe.fit(each, splits, kind) for each in (z, z[:, : self.columns]))
        return [Mixed(whole, leading, self.columns) for whole, leading in zip(*views, strict=True)]

    fit_targets = fit
