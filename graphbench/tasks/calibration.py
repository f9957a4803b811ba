"""Turning a head's scores into probabilities, by Platt's scaling on held-out scores."""

from dataclasses import dataclass
from typing import Self

import torch
from scipy.optimize import minimize
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, one_hot

from graphbench.tasks.heads import Head
from graphbench.tasks.probes.scikit import NEVER

SMALLEST_VOTE = 0.005  # half a vote of a hundred trees, so that no logit is infinite
LOWEST_LOGIT = -30.0
FLATTEST = 0.01  # a slope above zero keeps the order of the scores


@dataclass(frozen=True)
class Calibrated(Head):
    """Probabilities, from one slope and a bias for each class or label."""

    head: Head
    exclusive: bool  # whether an item has one class, rather than several labels
    votes: bool  # whether the head gives shares, rather than logits
    slope: float
    bias: Tensor

    @classmethod
    def unfitted(cls, head: Head, scores: Tensor, exclusive: bool) -> Self:
        """`scores` are any that the head gave."""
        votes = bool(((scores >= 0) | (scores < NEVER / 2)).all())
        return cls(head, exclusive, votes, 1.0, torch.zeros(scores.shape[1], dtype=torch.double))

    def fitted(self, held_out: Tensor, labels: Tensor) -> Self:
        """The targets are Platt's, which stop short of certainty by one made-up item a class."""
        logits = self._logits(held_out)
        truth = (one_hot(labels, len(self.bias)) if self.exclusive else labels).double()
        known, truth = ~truth.isnan(), truth.nan_to_num()
        positives = truth.sum(0)
        if self.exclusive:
            doubt = (1 / (positives + 2))[labels, None]
            targets = truth * (1 - doubt) + (1 - truth) * doubt / (len(self.bias) - 1)
        else:
            doubt = 1 / (torch.where(truth > 0, positives, known.sum(0) - positives) + 2)
            targets = (truth - doubt).abs()

        def loss(values: object) -> tuple[float, object]:
            parameters = torch.tensor(values, requires_grad=True)
            with torch.enable_grad():
                scaled = parameters[0] * logits + parameters[1:]
                if self.exclusive:
                    total = cross_entropy(scaled, targets)
                else:
                    total = binary_cross_entropy_with_logits(scaled, targets, known.double())
                total.backward()
            assert parameters.grad is not None
            return total.item(), parameters.grad.numpy()

        bounds = [(FLATTEST, None), *[(None, None)] * len(self.bias)]
        best = minimize(loss, [1.0, *self.bias], jac=True, bounds=bounds).x
        return type(self)(
            self.head, self.exclusive, self.votes, float(best[0]), torch.tensor(best[1:])
        )

    def __call__(self, z: Tensor) -> Tensor:
        return self.probabilities(self.head(z))

    def probabilities(self, scores: Tensor) -> Tensor:
        scaled = self.slope * self._logits(scores) + self.bias
        return scaled.softmax(1) if self.exclusive else scaled.sigmoid()

    def _logits(self, scores: Tensor) -> Tensor:
        scores = scores.double()
        if not self.exclusive:
            return ((scores + SMALLEST_VOTE) / (1 - scores + SMALLEST_VOTE)).log()
        if self.votes:
            shares = scores.clamp(min=0)
            return (shares / shares.sum(1, keepdim=True).clamp(min=1e-12) + SMALLEST_VOTE).log()
        return scores.log_softmax(1).clamp(min=LOWEST_LOGIT)
