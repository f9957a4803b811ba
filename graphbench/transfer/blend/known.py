"""The labels that a blend learns from, in one form for classes, numbers and several labels."""

from dataclasses import dataclass
from functools import cached_property

import torch
import torch.nn.functional as F
from torch import Tensor

from graphbench.tasks.heads import Head, Layers
from graphbench.tasks.kinds import Examples, LabelKind

MOST_TAUGHT = 30_000
RAREST = 1e-6  # the share of a class that has no label
RARITY = 0.25  # the power of its variance that a column is divided by
MOST_INDEPENDENT = 4  # of an item's several labels, so many count as separate evidence


@dataclass(frozen=True, eq=False)
class Known:
    items: Tensor  # in random order
    labels: Tensor  # of those items
    kind: LabelKind  # fitted to them

    @classmethod
    def of(cls, examples: Examples, kind: LabelKind, order: Tensor) -> "Known":
        """`order` holds every item."""
        shuffled = order.argsort()[examples.rows].argsort()
        labels = examples.labels[shuffled]
        return cls(examples.rows[shuffled], labels, kind.fitted(labels))

    @property
    def width(self) -> int:
        return len(self.kind.names)

    @cached_property
    def taught(self) -> slice:
        """Those that regressions and trees are fitted on, and that get held-out scores."""
        return slice(MOST_TAUGHT)

    @cached_property
    def columns(self) -> Tensor:
        """[items, outputs]: 0 or 1, or a standardised number. A gap gets its column's mean."""
        if self.kind.name == "classes":
            return F.one_hot(self.labels, self.width).float()
        values = self.kind.targets(self.labels).float().reshape(len(self.items), self.width)
        return torch.where(values.isnan(), values.nanmean(0).nan_to_num(), values)

    @cached_property
    def usual(self) -> Tensor:
        return self.columns.mean(0)

    @cached_property
    def targets(self) -> Tensor:
        """The columns, centred. Rare ones are scaled up, as logits would have them."""
        centred = self.columns - self.usual
        return centred / centred.square().mean(0).clamp(min=RAREST).pow(RARITY)

    @cached_property
    def trusted(self) -> Tensor:
        """The taught items whose held-out scores say anything: a class's only label has none."""
        labels = self.labels[self.taught]
        if self.kind.name != "classes":
            return torch.arange(len(labels) if len(labels) > 2 else 0)
        return (labels.bincount()[labels] > 1).nonzero().flatten()

    @property
    def can_choose(self) -> bool:
        """Whether held-out scores are enough to choose a penalty by."""
        return len(self.trusted) >= max(len(self.items[self.taught]) / 2, 6)

    @cached_property
    def bias(self) -> Tensor:
        """The logits, or the standardised number, of an item of which nothing else is known."""
        if self.kind.name == "numbers":
            return self.usual
        shares = self.usual.clamp(RAREST, 1 - RAREST)
        return shares.log() if self.kind.name == "classes" else shares.logit()

    def surprise(self, scores: Tensor, labels: Tensor) -> Tensor:
        """The negative log-likelihood of some labels, given the blend's summed scores."""
        mean = self.kind.loss(scores + self.bias, self.kind.targets(labels))
        if self.kind.name == "numbers":
            return len(labels) / 2 * (mean + 1e-6).log()
        evidence = min(self.width, MOST_INDEPENDENT) if self.kind.name == "multi" else 1
        return len(labels) * evidence * mean

    def link(self, offsets: Tensor) -> Head:
        """From summed scores to the scores that this kind of label is measured on."""
        return self.kind.scoring(
            Layers([torch.eye(self.width)], [self.bias + offsets], self.kind.output)
        )
