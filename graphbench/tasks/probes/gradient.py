"""Probes trained by a fixed number of Adam steps, every split's at once."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from graphbench.ranges import Count, NonNegative, Positive
from graphbench.tasks.probes.base import Probe, Question
from graphbench.training.loop import Group, Schedule, train

BLOCK_VALUES = 2**24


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

    def predict(self, z: Tensor, questions: Sequence[Question], classes: int) -> list[np.ndarray]:
        together = max(1, BLOCK_VALUES // (len(z) * max([classes, *self.hidden_widths()])))
        blocks = (questions[i : i + together] for i in range(0, len(questions), together))
        return [answer for block in blocks for answer in self._predict(z, block, classes)]

    def _predict(self, z: Tensor, questions: Sequence[Question], classes: int) -> list[np.ndarray]:
        rows = torch.cat([question.known for question in questions]).unique()
        weights = torch.zeros(len(questions), classes, len(rows))
        for weight, question in zip(weights, questions, strict=True):
            weight[question.labels, torch.searchsorted(rows, question.known)] = -1 / len(
                question.known
            )
        known, weights = z[rows], weights.flatten().to(z)
        model = ManyNetworks(len(questions), [z.shape[1], *self.hidden_widths(), classes]).to(z)

        def losses(step: int) -> Iterator[Tensor]:
            yield model(known).log_softmax(1).flatten() @ weights

        train([Group(model)], losses, self.schedule, name="probe")
        with torch.no_grad():
            scores = model(z).log_softmax(1).cpu()
        return [each.T[q.asked].numpy() for each, q in zip(scores, questions, strict=True)]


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
