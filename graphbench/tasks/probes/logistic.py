"""Logistic regression, run to convergence. For numbers it is ridge regression."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from graphbench.features.columns import usual_scale
from graphbench.graph.rows import compact, to_scipy
from graphbench.ranges import Positive, TwoOrMore
from graphbench.tasks.heads import Head, Layers, UnitLength
from graphbench.tasks.kinds import Examples, LabelKind
from graphbench.tasks.probes.gradient import SCHEDULE_KEYS, LinearProbe
from graphbench.tasks.probes.scikit import Grid, ScikitProbe, StandardisingProbe, inner_folds

RIDGE_FACTORS = (1e-4, 1e-3, 1e-2, 0.1, 1, 10)
LEAVE_ONE_OUT = 512  # rows or columns; beyond both, its decomposition is slow
Folds = list[tuple[np.ndarray, np.ndarray]]


def as_head(model: Any) -> Head:
    """Of two classes, scikit-learn keeps only the second one's weights."""
    weight, bias = torch.from_numpy(model.coef_), torch.from_numpy(model.intercept_)
    if len(weight) == 1:
        weight, bias = torch.cat([0 * weight, weight]), torch.cat([0 * bias, bias])
    return Layers([weight], [bias], "log_softmax")


def _likelihood(model: Any, rows: Any, labels: np.ndarray) -> float:
    """scikit-learn's own refuses a fold that lacks a class."""
    return np.log(model.predict_proba(rows)[np.arange(len(labels)), labels] + 1e-12).sum()


def ridge(rows: Any, numbers: np.ndarray, grid: Sequence[float], folds: Folds | None) -> Head:
    """With the C that errs least on the folds. None leaves out each row in turn."""
    from sklearn.linear_model import Ridge, RidgeCV

    alphas = [1 / c for c in sorted(grid)]
    choosing = len(alphas) > 1 and len(numbers) > 2 and folds != []
    model = RidgeCV(alphas, cv=folds, scoring=folds and "neg_mean_squared_error")
    model = (model if choosing else Ridge(alphas[len(alphas) // 2])).fit(rows, numbers)
    return Layers([torch.from_numpy(model.coef_)[None]], [torch.tensor([model.intercept_])])


@dataclass(frozen=True, kw_only=True)
class Logistic(StandardisingProbe):
    """With the C that has the best cross-validated likelihood."""

    c: Grid
    folds: TwoOrMore
    unit_length: bool = False

    def fit_targets(self, z: Tensor, splits: Sequence[Examples], kind: LabelKind) -> list[Head]:
        if not self.unit_length:
            return super().fit_targets(z, splits, kind)
        heads = super().fit_targets(torch.nn.functional.normalize(z), splits, kind)
        return [UnitLength(head) for head in heads]

    def classifier(self, rows: Any, labels: np.ndarray) -> Head:
        from sklearn.linear_model import LogisticRegression, LogisticRegressionCV

        solver = "newton-cholesky" if rows.shape[1] * (labels.max() + 1) <= 300 else "newton-cg"
        grid = sorted(self.c)
        model = LogisticRegression(C=grid[len(grid) // 2])
        if len(grid) > 1 and (folds := inner_folds(labels, self.folds)):
            model = LogisticRegressionCV(
                Cs=grid, cv=folds, scoring=_likelihood, l1_ratios=(0,), use_legacy_attributes=False
            )
        return as_head(model.set_params(solver=solver, max_iter=200).fit(rows, labels))

    def regressor(self, rows: Any, numbers: np.ndarray) -> Head:
        return ridge(rows, numbers, self.c, inner_folds(numbers, self.folds))


@dataclass(frozen=True, kw_only=True)
class Converged(ScikitProbe, LinearProbe):
    """With one C, which is quick on any graph. As a network's head, it is the linear probe."""

    c: Positive

    def matrix(self, z: Tensor) -> Any:
        x = compact(z.cpu())
        return x.numpy() if isinstance(x, Tensor) else to_scipy(x)

    def scale_of(self, rows: Any) -> tuple[np.ndarray, np.ndarray]:
        return usual_scale(rows)

    def classifier(self, rows: Any, labels: np.ndarray) -> Head:
        from sklearn.linear_model import LogisticRegression

        few_weights = rows.shape[1] * (labels.max() + 1 if labels.max() > 1 else 1) <= 100
        solver = "newton-cholesky" if few_weights else "newton-cg"
        return as_head(LogisticRegression(C=self.c, solver=solver, max_iter=200).fit(rows, labels))

    def regressor(self, rows: Any, numbers: np.ndarray) -> Head:
        """No one penalty suits squared errors: with as many columns as rows, a weak one fails."""
        folds = None if min(rows.shape) <= LEAVE_ONE_OUT else inner_folds(numbers, 4)[:1]
        return ridge(rows, numbers, [self.c * factor for factor in RIDGE_FACTORS], folds)

    def unused(self, as_network: bool) -> dict[str, str]:
        if as_network:
            return {"probe.c": "here the head is trained by gradient"}
        return {f"probe.{key}": "the probe runs to convergence" for key in SCHEDULE_KEYS}
