"""Logistic regression, run to convergence. For numbers it is ridge regression."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from graphbench.features.columns import usual_scale
from graphbench.graph.rows import compact, to_scipy
from graphbench.ranges import Positive, TwoOrMore
from graphbench.tasks.heads import Head, Layers
from graphbench.tasks.probes.gradient import SCHEDULE_KEYS, LinearProbe
from graphbench.tasks.probes.scikit import Grid, ScikitProbe, StandardisingProbe, inner_folds


def as_head(model: Any) -> Head:
    """Of two classes, scikit-learn keeps only the second one's weights."""
    weight, bias = torch.from_numpy(model.coef_), torch.from_numpy(model.intercept_)
    if len(weight) == 1:
        weight, bias = torch.cat([0 * weight, weight]), torch.cat([0 * bias, bias])
    return Layers([weight], [bias], "log_softmax")


def ridge(rows: Any, numbers: np.ndarray, c: float) -> Head:
    from sklearn.linear_model import Ridge

    model = Ridge(alpha=1 / c).fit(rows, numbers)
    return Layers([torch.from_numpy(model.coef_)[None]], [torch.tensor([model.intercept_])])


@dataclass(frozen=True, kw_only=True)
class Logistic(StandardisingProbe):
    """With the C that has the best cross-validated likelihood."""

    c: Grid
    folds: TwoOrMore

    def classifier(self, rows: Any, labels: np.ndarray) -> Head:
        from sklearn.linear_model import LogisticRegression

        solver = "newton-cholesky" if rows.shape[1] * (labels.max() + 1) <= 300 else "newton-cg"
        grid, totals = sorted(self.c), np.zeros(len(self.c))
        folds = inner_folds(labels, self.folds) if len(grid) > 1 else []
        for fit, held in folds:
            model = LogisticRegression(solver=solver, max_iter=200, warm_start=True)
            for index, c in enumerate(grid):
                model.C = c
                chances = model.fit(rows[fit], labels[fit]).predict_proba(rows[held])
                totals[index] += np.log(chances[np.arange(len(held)), labels[held]] + 1e-12).sum()
        c = grid[int(totals.argmax()) if folds else len(grid) // 2]
        return as_head(LogisticRegression(C=c, solver=solver, max_iter=200).fit(rows, labels))

    def regressor(self, rows: Any, numbers: np.ndarray) -> Head:
        grid, errors = sorted(self.c), np.zeros(len(self.c))
        folds = inner_folds(numbers, self.folds) if len(grid) > 1 else []
        for fit, held in folds:
            for index, c in enumerate(grid):
                found = ridge(rows[fit], numbers[fit], c)(torch.from_numpy(rows[held]))
                errors[index] += np.square(found[:, 0].numpy() - numbers[held]).sum()
        return ridge(rows, numbers, grid[int(errors.argmin()) if folds else len(grid) // 2])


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
        return ridge(rows, numbers, self.c)

    def unused(self, as_network: bool) -> dict[str, str]:
        if as_network:
            return {"probe.c": "here the head is trained by gradient"}
        return {f"probe.{key}": "the probe runs to convergence" for key in SCHEDULE_KEYS}
