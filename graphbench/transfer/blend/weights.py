"""The opinions' weights: the mixer's at first, and the held-out labels' as those grow."""

from collections.abc import Sequence
from typing import Any, Literal

import torch
from torch import Tensor

from graphbench.transfer.blend.known import Known
from graphbench.transfer.blend.mixer import pretrained_mixer
from graphbench.transfer.blend.statistics import Evidence

Weighing = Literal["mixer", "equal", "held-out"]

STRENGTH = 4.0  # of the mixer's say: the nats that it costs to add a weight of 1 against it
OFFSET_PENALTY, EM_STEPS = 1.0, 2
EQUAL_TOTAL = 2.0
# The mixer's weights are for logits of classes. These totals suit the other kinds.
TOTALS = {"numbers": 0.5, "multi": 1.0}
LEAST_SHARE = 0.005  # below it, an opinion is not worth computing


def weights_of(
    names: Sequence[str],
    evidence: Evidence,
    known: Known,
    scores: Tensor,
    labels: Tensor,
    how: Weighing,
) -> tuple[Tensor, Tensor]:
    """A weight for each opinion, and an offset for each output.

    `scores` are [opinions, items, outputs], of items with these labels that no fit saw.
    """
    weights = torch.full((len(names),), EQUAL_TOTAL / len(names))
    if how == "mixer":
        mixer, present = pretrained_mixer(), torch.ones(1, len(names), dtype=torch.bool)
        given = mixer.numbers(names), evidence.statistics, evidence.agreement
        weights = mixer(*(each[None] for each in given), present)[0]
    weights = weights * TOTALS.get(known.kind.name, weights.sum()) / weights.sum()
    offsets = torch.zeros(known.width)
    if len(labels):
        strength = {"mixer": STRENGTH, "held-out": 1e-3, "equal": 1e4}[how]
        weights, offsets = _posterior(weights, strength, scores, labels, known)
        if known.kind.name == "classes":
            offsets += _shift(torch.tensordot(weights, evidence.probed, 1) + offsets, known)
    return weights * (weights >= LEAST_SHARE * weights.sum()), offsets


def _posterior(
    prior: Tensor, strength: float, scores: Tensor, labels: Tensor, known: Known
) -> tuple[Tensor, Tensor]:
    """The likeliest weights under gamma priors whose modes are `prior`, and their offsets."""
    from scipy.optimize import minimize

    flat, prior, sizes = scores.flatten(1), prior.double() + 1e-6, [len(prior), known.width]

    def loss(values: Any) -> tuple[float, Any]:
        parameters = torch.tensor(values, requires_grad=True)
        with torch.enable_grad():
            roots, offsets = parameters.split(sizes)
            weights = roots.square()  # so that none is negative
            summed = (weights.float() @ flat).view(scores.shape[1:]) + offsets.float()
            doubt = strength * (weights - prior - prior * (weights / prior).log()).sum()
            total = known.surprise(summed, labels) + doubt + OFFSET_PENALTY * offsets.square().sum()
            return total.item(), torch.autograd.grad(total, parameters)[0].numpy()

    start = torch.cat([(prior + 0.01).sqrt(), torch.zeros(known.width)]).numpy()
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6})
    roots, offsets = torch.from_numpy(found.x).float().split(sizes)
    return roots.square(), offsets


def _shift(summed: Tensor, known: Known) -> Tensor:
    """Labels are often collected by quota, so a few steps of EM move the classes' shares towards
    those among all the items (Saerens et al., 2002).
    """
    shift = torch.zeros(known.width)
    for _ in range(EM_STEPS):
        shift = (summed + known.bias + shift).softmax(1).mean(0).clamp(min=1e-9).log() - known.bias
    return shift * (known.usual > 0)
