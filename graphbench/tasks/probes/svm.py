"""A support vector machine."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

import numpy as np
import torch
from annotated_types import MinLen
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC, SVR
from torch import Tensor

from graphbench.errors import GraphbenchError
from graphbench.randomness import draw_seed
from graphbench.ranges import TwoOrMore
from graphbench.tasks.heads import Head
from graphbench.tasks.probes.scikit import Grid, StandardisingProbe, inner_folds

MOST_ROWS = 20_000
SEARCH_ROWS = 4000  # the most that the grid is searched on


@dataclass(frozen=True)
class Margins(Head):
    """It keeps its training rows, which give the same machine again."""

    rows: np.ndarray
    labels: np.ndarray  # classes, or numbers as floats
    kernel: str
    c: float

    @cached_property
    def machine(self) -> Any:
        return fit_svm(gram(self.kernel, self.rows, self.rows), self.labels, self.c)

    def __call__(self, z: Tensor) -> Tensor:
        kernel_matrix = gram(self.kernel, z.cpu().double().numpy(), self.rows)
        if isinstance(self.machine, SVR):
            return torch.from_numpy(self.machine.predict(kernel_matrix))[:, None]
        found = self.machine.decision_function(kernel_matrix)
        return torch.from_numpy(found if found.ndim == 2 else np.stack([-found, found], axis=1))


@dataclass(frozen=True, kw_only=True)
class SVM(StandardisingProbe):
    """With the kernel and C that have the best cross-validated accuracy, or squared error."""

    kernels: Annotated[list[Literal["linear", "rbf", "poly", "sigmoid"]], MinLen(1)]
    c: Grid
    folds: TwoOrMore

    def classifier(self, rows: Any, labels: np.ndarray) -> Head:
        return self._best(rows, labels, labels, np.equal)

    def regressor(self, rows: Any, numbers: np.ndarray) -> Head:
        return self._best(rows, numbers, np.zeros(len(rows), int), lambda a, b: -np.square(a - b))

    def _best(
        self, rows: Any, labels: np.ndarray, strata: np.ndarray, goodness: Callable[..., np.ndarray]
    ) -> Head:
        if len(rows) > MOST_ROWS:
            raise GraphbenchError(
                f"probe=svm takes up to {MOST_ROWS} training items, not {len(rows)}. "
                "Use probe=logistic."
            )
        grid = [(kernel, c) for kernel in self.kernels for c in sorted(self.c)]
        some = stratified_sample(strata, SEARCH_ROWS)
        sample, truth = rows[some], labels[some]
        folds = inner_folds(truth, self.folds) if len(grid) > 1 else []
        grams = {kernel: gram(kernel, sample, sample) for kernel in self.kernels}
        hits = np.zeros(len(grid))
        for fit, held in folds:
            for index, (kernel, c) in enumerate(grid):
                model = fit_svm(grams[kernel][np.ix_(fit, fit)], truth[fit], c)
                found = model.predict(grams[kernel][np.ix_(held, fit)])
                hits[index] += goodness(found, truth[held]).sum()
        return Margins(rows, labels, *grid[int(hits.argmax()) if folds else len(grid) // 2])


def stratified_sample(labels: np.ndarray, most: int) -> np.ndarray:
    """The indices of about so many rows, with some of every class; all of them if there is room."""
    if len(labels) <= most:
        return np.arange(len(labels))
    order = np.random.default_rng(draw_seed()).permutation(len(labels))
    shares = -(-np.bincount(labels) * most // len(labels))
    return np.concatenate([order[labels[order] == k][:share] for k, share in enumerate(shares)])


def gram(kernel: str, rows: np.ndarray, known: np.ndarray) -> np.ndarray:
    """SVC's own kernels with gamma="scale", computed once for every C and fold."""
    gamma = 1 / (known.shape[1] * (known.var() or 1))
    return pairwise_kernels(rows, known, kernel, filter_params=True, gamma=gamma, coef0=0)


def fit_svm(kernel_matrix: np.ndarray, labels: np.ndarray, c: float) -> Any:
    machine = SVR if labels.dtype.kind == "f" else SVC
    # A huge C on classes that overlap can run for ever.
    model = machine(C=c, kernel="precomputed", max_iter=max(100_000, 50 * len(labels)))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        return model.fit(kernel_matrix, labels)
