"""Probes trained by a fixed number of Adam steps, every split's at once."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor, nn

from graphbench.ranges import Count, NonNegative, Positive
from graphbench.tasks.heads import Head, Layers
from graphbench.tasks.kinds import Examples, LabelKind
from graphbench.tasks.probes.base import Probe
from graphbench.training.loop import Group, Schedule, train

BLOCK_VALUES = 2**24
SCHEDULE_KEYS = ("steps", "lr", "weight_decay")


class ManyNetworks(nn.Module):
    """Independent ReLU networks over the same rows, each initialised as `nn.Linear` would be."""

    def __init__(self, count: int, widths: Sequence[int]) -> None:
        super().__init__()
        self.weights, self.biases = nn.ParameterList(), nn.ParameterList()
        for before, after in pairwise(widths):
            bound = before**-0.5
            self.weights.append(torch.empty(count, after, before).uniform_(-bound, bound))
            self.biases.append(torch.empty(count, after, 1).uniform_(-bound, bound))

    def forward(self, z: Tensor) -> Tensor:
        """[networks, classes, rows]: rows come last, where a softmax over few classes is fast."""
        (weight, bias), *rest = zip(self.weights, self.biases, strict=True)
        h = torch.addmm(bias.flatten(0, 1), weight.flatten(0, 1), z.T).view(*weight.shape[:2], -1)
        for weight, bias in rest:
            h = torch.baddbmm(bias, weight, h.relu())
        return h


@dataclass(frozen=True, kw_only=True)
class GradientProbe(Probe):
    steps: Count
    lr: Positive
    weight_decay: NonNegative

    @abstractmethod
    def hidden_widths(self) -> list[int]: ...

    @property
    def schedule(self) -> Schedule:
        return Schedule(epochs=self.steps, lr=self.lr, weight_decay=self.weight_decay)

    def fit_targets(self, z: Tensor, splits: Sequence[Examples], kind: LabelKind) -> list[Head]:
        together = max(1, BLOCK_VALUES // (len(z) * max([len(kind.names), *self.hidden_widths()])))
        blocks = (splits[i : i + together] for i in range(0, len(splits), together))
        return [head for block in blocks for head in self._fit_together(z, block, kind)]

    def _fit_together(self, z: Tensor, splits: Sequence[Examples], kind: LabelKind) -> list[Head]:
        rows = torch.cat([split.rows for split in splits]).unique().to(z.device)
        known, loss = z[rows], kind.summed_loss(splits, rows)
        model = ManyNetworks(len(splits), [z.shape[1], *self.hidden_widths(), len(kind.names)]).to(
            z
        )
        train([Group(model)], lambda _: [loss(model(known))], self.schedule, name="probe")
        model.requires_grad_(False)
        return [
            Layers(
                [w[index] for w in model.weights],
                [b[index, :, 0] for b in model.biases],
                kind.output,
            )
            for index in range(len(splits))
        ]


@dataclass(frozen=True, kw_only=True)
class LinearProbe(GradientProbe):
    """The protocol of EGI's and DGI's code: unscaled inputs, and the last step is scored."""

    def hidden_widths(self) -> list[int]:
        return []

    def head(self, width: int, outputs: int) -> nn.Module:
        return nn.Linear(width, outputs)


@dataclass(frozen=True, kw_only=True)
class MLPProbe(GradientProbe):
    width: Count

    def hidden_widths(self) -> list[int]:
        return [self.width]

    def head(self, width: int, outputs: int) -> nn.Module:
        return nn.Sequential(
            nn.Linear(width, self.width), nn.ReLU(), nn.Linear(self.width, outputs)
        )
