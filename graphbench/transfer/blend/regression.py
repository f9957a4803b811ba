"""Ridge regression on a design, and the same fitted again to its own guesses."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor

from graphbench.tasks.heads import Chain, Head, Layers, Scaled
from graphbench.tasks.probes.ridge import ridge
from graphbench.transfer.blend.known import Known

PENALTIES = (0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0)
USUAL_PENALTY = 1.0  # where held-out labels are too few to choose one
LANDMARKS, NARROWNESS = 256, 0.5
FOLDS, ROUNDS = 5, 4
SHARPNESS = 2.0  # from scores of unit size to the logits of a guess
SMOOTHING = 0.005  # the penalty for each guess
KEPT = 0.25  # the share of the first fit in every later one
AS_THEY_ARE = Layers([], [])


@dataclass(frozen=True)
class Bumps(Head):
    """Nyström's features of a Gaussian kernel."""

    landmarks: Tensor
    whitening: Tensor

    @classmethod
    def on(cls, landmarks: Tensor) -> Self:
        values, vectors = torch.linalg.eigh(_kernel(landmarks, landmarks).double())
        real = values > 1e-4 * values[-1]
        return cls(landmarks, (vectors[:, real] / values[real].sqrt()).float())

    def __call__(self, z: Tensor) -> Tensor:
        return _kernel(z, self.landmarks) @ self.whitening


def _kernel(rows: Tensor, landmarks: Tensor) -> Tensor:
    return torch.cdist(rows, landmarks).square_().mul_(-NARROWNESS).exp_()


@dataclass(frozen=True)
class Basis:
    """Makes a design's rows centred, with a mean square length of 1. It is fitted without labels.

    So a regression needs no bias, and a single label a class already points somewhere.
    """

    head: Head

    @classmethod
    def of(cls, sample: Tensor, widths: Sequence[int], standardise: bool, curved: bool) -> Self:
        head = _centring(sample, widths, standardise)
        if not curved:
            return cls(head)
        bumps = Chain([head, Bumps.on(head(sample[:LANDMARKS]))])
        rows = bumps(sample)
        return cls(Chain([bumps, _centring(rows, [rows.shape[1]], False)]))

    def weighted(self, weights: Tensor) -> Head:
        """`weights` are [columns, outputs]."""
        linear = Layers([weights.T.float().contiguous()], [torch.zeros(weights.shape[1])])
        return Chain([self.head, linear])


def _centring(sample: Tensor, widths: Sequence[int], standardise: bool) -> Head:
    variance, mean = torch.var_mean(sample, dim=0, correction=0)
    varies = variance > 1e-10 * mean.square().clamp(min=1e-6)
    unit = torch.where(varies, variance if standardise else 1, torch.inf)
    sizes = [len(widths) * each.sum().expand(len(each)) for each in (variance / unit).split(widths)]
    return Scaled(mean, (unit * torch.cat(sizes).clamp(min=1e-30)).sqrt(), AS_THEY_ARE)


def regress(basis: Basis, rows: Tensor, known: Known, targets: Tensor) -> tuple[Head, Tensor]:
    """The head, and its exact leave-one-out scores. `rows` are those of the taught items."""
    x, y = rows.double().numpy(), targets[known.taught].double().numpy()
    fit = ridge(x, y, PENALTIES if known.can_choose else (USUAL_PENALTY,), bias=False)
    return basis.weighted(torch.from_numpy(fit.weights)), torch.from_numpy(fit.held_out).float()


def self_train(basis: Basis, rows: Tensor, others: Tensor, known: Known) -> tuple[Head, Tensor]:
    """Fits the labelled `rows` and its own guesses of the `others`, a few times over.

    Each fold is guessed from scratch without its labels, all in one product, so that the
    held-out scores are exact.
    """
    count, classes = len(rows), known.width
    folds = known.labels.argsort(stable=True).argsort() % FOLDS
    taught = folds != torch.arange(FOLDS + 1)[:, None]  # [fits, items]; the last has them all
    x, every = rows.double(), torch.cat([rows, others])
    firsts = [_solve(x[own], known.targets[own].double(), USUAL_PENALTY) for own in taught]
    gram = (every.T @ every).double() + SMOOTHING * len(every) * torch.eye(every.shape[1])
    inverse = gram.inverse().float()

    def of_unit_size(weights: Tensor) -> tuple[Tensor, Tensor]:
        scores = weights @ every.T  # [fits, classes, items]
        size = scores.square().mean((1, 2), keepdim=True).sqrt().clamp(min=1e-20)
        return weights / size, scores / size

    first, first_scores = weights, scores = of_unit_size(torch.stack(firsts).float().mT)
    for _ in range(ROUNDS):
        guesses = (SHARPNESS * scores + known.bias[:, None] / 2).softmax(1)
        guesses[..., :count] = torch.where(taught[:, None], known.columns.T, guesses[..., :count])
        guesses -= guesses.mean(2, keepdim=True)
        moments = guesses.reshape(-1, len(every)) @ every @ inverse
        weights, scores = of_unit_size(moments.reshape(FOLDS + 1, classes, -1))
        weights, scores = weights.lerp(first, KEPT), scores.lerp(first_scores, KEPT)
    return basis.weighted(weights[-1].T), scores[folds, :, torch.arange(count)]


def _solve(x: Tensor, y: Tensor, penalty: float) -> Tensor:
    if len(x) < x.shape[1]:
        return x.T @ torch.linalg.solve(x @ x.T + penalty * torch.eye(len(x)), y)
    return torch.linalg.solve(x.T @ x + penalty * torch.eye(x.shape[1]), x.T @ y)
