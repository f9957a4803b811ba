"""Least squares in closed form, for every kind of label."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from graphbench.tasks.heads import Head, Layers
from graphbench.tasks.kinds import Examples, LabelKind
from graphbench.tasks.probes.base import Probe

PENALTIES = (0.01, 0.1, 1.0, 10.0, 100.0, 1000.0)  # for rows whose mean square length is 1
# Leaving out one of a class's few labels teaches the wrong sign, so then nothing is chosen.
FEWEST_AN_OUTPUT, FEWEST, USUAL_PENALTY = 2, 6, 1.0
MOST_ROWS = 50_000


class Fit(NamedTuple):
    error: float  # the mean square of the leave-one-out residuals
    weights: np.ndarray  # [inputs, outputs]
    bias: np.ndarray
    held_out: np.ndarray  # each row's outputs under the fit on all the others


def ridge(x: np.ndarray, y: np.ndarray, penalties: Sequence[float], bias: bool = True) -> Fit:
    """With the penalty whose exact leave-one-out error is least. The bias is not penalised.

    It needs double precision, or the rounding of a matrix of low rank counts as leverage.
    """
    x_mean, y_mean = x.mean(0) * bias, y.mean(0) * bias
    x, centred = x - x_mean, y - y_mean
    if len(x) < x.shape[1]:
        variances, left = np.linalg.eigh(x @ x.T)
        scores = left * np.sqrt(variances.clip(0))
    else:
        variances, right = np.linalg.eigh(x.T @ x)
        scores = x @ right
    inverses = 1 / (variances[:, None] + np.array(penalties))
    slacks = (1 - bias / len(x) - np.square(scores) @ inverses).clip(1e-12)
    along, fits = scores.T @ centred, []
    for penalty, inverse, slack in zip(penalties, inverses.T, slacks.T, strict=True):
        residuals = centred - scores @ (inverse[:, None] * along)
        missed = residuals / slack[:, None]
        fits.append((np.square(missed).mean(), residuals / penalty, missed))
    error, dual, missed = min(fits, key=lambda fit: fit[0])
    weights = x.T @ dual
    return Fit(float(error), weights, y_mean - x_mean @ weights, y - missed)


@dataclass(frozen=True)
class Ridge(Probe):
    """Leave-one-out error picks one of the views. With too few labels, it is the first."""

    views: Sequence[np.ndarray]  # each a weight for every column

    def fit_targets(self, z: Tensor, splits: Sequence[Examples], kind: LabelKind) -> list[Head]:
        return [self._head(z, split, len(kind.names)) for split in splits]

    def _head(self, z: Tensor, split: Examples, outputs: int) -> Head:
        step = -(-len(split.rows) // MOST_ROWS)
        x, y = z[split.rows[::step]].double().numpy(), _columns(split.labels[::step], outputs)
        few = len(x) <= max(FEWEST_AN_OUTPUT * outputs, FEWEST)
        penalties, fits = (USUAL_PENALTY,) if few else PENALTIES, []
        for view in self.views[:1] if few else self.views:
            used, weights = view > 0, np.zeros((len(view), outputs))
            fit = ridge(x[:, used] * view[used], y, penalties)
            weights[used] = fit.weights * view[used, None]
            fits.append(fit._replace(weights=weights))
        best = min(fits, key=lambda fit: fit.error)
        return Layers([torch.from_numpy(best.weights.T)], [torch.from_numpy(best.bias)])


def _columns(labels: Tensor, outputs: int) -> np.ndarray:
    """One an output. A gap gets its label's mean."""
    if not labels.is_floating_point():
        return F.one_hot(labels, outputs).double().numpy()
    y = labels.double().reshape(len(labels), outputs)
    return torch.where(y.isnan(), y.nanmean(0).nan_to_num(), y).numpy()
