"""Probes from scikit-learn. Whatever they tune, they tune on the training rows alone."""

import warnings
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
import sklearn
from annotated_types import MinLen
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from torch import Tensor

from graphbench.errors import GraphbenchError
from graphbench.randomness import draw_seed
from graphbench.ranges import Count, Positive, TwoOrMore
from graphbench.tasks.probes.base import NEVER, Probe, Question

Grid = Annotated[list[Positive], MinLen(1)]
MAX_SVM_ROWS = 20_000
SVM_SEARCH_ROWS = 4000  # the most that the grid is searched on
TREE_ROWS = 20_000  # the most that one tree is grown on
TIED_POINTS = 32  # how many points beyond the k-th may share its place


@dataclass(frozen=True, kw_only=True)
class ScikitProbe(Probe):
    standardise: bool

    @abstractmethod
    def answer(self, known: np.ndarray, labels: np.ndarray, asked: np.ndarray) -> np.ndarray:
        """Scores for the classes 0..k-1, all of which occur among the labels."""

    def predict(self, z: Tensor, questions: Sequence[Question], classes: int) -> list[np.ndarray]:
        rows, answers = z.cpu().numpy(), []
        with sklearn.config_context(skip_parameter_validation=True), warnings.catch_warnings():
            warnings.filterwarnings(
                "ignore", "The least populated class|The number of unique classes"
            )
            for question in questions:
                known, asked = (
                    rows[part.numpy()].astype(float) for part in (question.known, question.asked)
                )
                if self.standardise:
                    scaler = StandardScaler().fit(known)
                    known, asked = scaler.transform(known), scaler.transform(asked)
                present, labels = np.unique(question.labels.numpy(), return_inverse=True)
                scores = np.full((len(asked), classes), NEVER)
                scores[:, present] = self.answer(known, labels, asked) if len(present) > 1 else 0
                answers.append(scores)
        return answers


def inner_folds(labels: np.ndarray, folds: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """Stratified, with every class in each training part. Empty if there are too few rows."""
    counts = np.bincount(labels)
    if counts.max() < 2:
        return []
    splitter = StratifiedKFold(min(folds, counts.max()), shuffle=True, random_state=draw_seed())
    lone = counts[labels] == 1
    parts = [
        (np.union1d(fit, np.flatnonzero(lone)), held[~lone[held]])
        for fit, held in splitter.split(labels, labels)
    ]
    return [(fit, held) for fit, held in parts if len(held)]


def stratified_sample(labels: np.ndarray, most: int) -> np.ndarray:
    """The indices of about so many rows, with some of every class; all of them if there is room."""
    if len(labels) <= most:
        return np.arange(len(labels))
    order = np.random.default_rng(draw_seed()).permutation(len(labels))
    shares = -(-np.bincount(labels) * most // len(labels))
    return np.concatenate([order[labels[order] == k][:share] for k, share in enumerate(shares)])


def best_of(grid: Sequence[Any], totals: np.ndarray, folds: Sequence[object]) -> Any:
    return grid[int(totals.argmax()) if folds else len(grid) // 2]


@dataclass(frozen=True, kw_only=True)
class Logistic(ScikitProbe):
    """Run to convergence, with the C that has the best cross-validated likelihood."""

    c: Grid
    folds: TwoOrMore

    def answer(self, known: np.ndarray, labels: np.ndarray, asked: np.ndarray) -> np.ndarray:
        grid, totals = sorted(self.c), np.zeros(len(self.c))
        folds = inner_folds(labels, self.folds) if len(grid) > 1 else []
        for fit, held in folds:
            model = self._model(known, labels)
            for index, c in enumerate(grid):
                model.C = c
                chances = model.fit(known[fit], labels[fit]).predict_proba(known[held])
                totals[index] += np.log(chances[np.arange(len(held)), labels[held]] + 1e-12).sum()
        model = self._model(known, labels)
        model.C = best_of(grid, totals, folds)
        return np.log(model.fit(known, labels).predict_proba(asked) + 1e-300)

    def _model(self, known: np.ndarray, labels: np.ndarray) -> Any:
        few_weights = known.shape[1] * (labels.max() + 1) <= 300
        solver = "newton-cholesky" if few_weights else "newton-cg"
        return LogisticRegression(solver=solver, max_iter=200, warm_start=True)


@dataclass(frozen=True, kw_only=True)
class SVM(ScikitProbe):
    """With the kernel and C that have the best cross-validated accuracy."""

    kernels: Annotated[list[Literal["linear", "rbf", "poly", "sigmoid"]], MinLen(1)]
    c: Grid
    folds: TwoOrMore

    def answer(self, known: np.ndarray, labels: np.ndarray, asked: np.ndarray) -> np.ndarray:
        if len(known) > MAX_SVM_ROWS:
            raise GraphbenchError(
                f"probe=svm takes up to {MAX_SVM_ROWS} training items, not {len(known)}. "
                "Use probe=logistic."
            )
        grid = [(kernel, c) for kernel in self.kernels for c in sorted(self.c)]
        some = stratified_sample(labels, SVM_SEARCH_ROWS)
        rows, truth = known[some], labels[some]
        folds = inner_folds(truth, self.folds) if len(grid) > 1 else []
        grams = {kernel: gram(kernel, rows, rows) for kernel in self.kernels}
        totals = np.zeros(len(grid))
        for fit, held in folds:
            for index, (kernel, c) in enumerate(grid):
                model = fit_svm(grams[kernel][np.ix_(fit, fit)], truth[fit], c)
                totals[index] += (
                    model.predict(grams[kernel][np.ix_(held, fit)]) == truth[held]
                ).sum()
        kernel, c = best_of(grid, totals, folds)
        matrix = grams[kernel] if len(rows) == len(known) else gram(kernel, known, known)
        margins = fit_svm(matrix, labels, c).decision_function(gram(kernel, asked, known))
        return margins if margins.ndim == 2 else np.stack([-margins, margins], axis=1)


def gram(kernel: str, rows: np.ndarray, known: np.ndarray) -> np.ndarray:
    """SVC's own kernels with gamma="scale", computed once for every C and fold."""
    gamma = 1 / (known.shape[1] * (known.var() or 1))
    return pairwise_kernels(rows, known, kernel, filter_params=True, gamma=gamma, coef0=0)


def fit_svm(kernel_matrix: np.ndarray, labels: np.ndarray, c: float) -> Any:
    # A huge C on classes that overlap can run for ever.
    model = SVC(C=c, kernel="precomputed", max_iter=max(100_000, 50 * len(labels)))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        return model.fit(kernel_matrix, labels)


@dataclass(frozen=True, kw_only=True)
class Trees(ScikitProbe):
    """Extremely randomised trees."""

    trees: Count
    leaf_size: Count

    def answer(self, known: np.ndarray, labels: np.ndarray, asked: np.ndarray) -> np.ndarray:
        bounded = {"bootstrap": True, "max_samples": TREE_ROWS} if len(known) > TREE_ROWS else {}
        model = ExtraTreesClassifier(
            self.trees, min_samples_leaf=self.leaf_size, random_state=draw_seed(), **bounded
        )
        return model.fit(known, labels).predict_proba(asked)


@dataclass(frozen=True, kw_only=True)
class Neighbours(ScikitProbe):
    """The votes of the k nearest rows. Rows that tie for the last places share them."""

    k: Count

    def answer(self, known: np.ndarray, labels: np.ndarray, asked: np.ndarray) -> np.ndarray:
        # With a few shots, more voters than a class has rows would always tie.
        k = min(self.k, len(known) // (labels.max() + 1))
        points, which = np.unique(known, axis=0, return_inverse=True)
        votes = np.zeros((len(points), labels.max() + 1))
        np.add.at(votes, (which, labels), 1)
        search = NearestNeighbors(n_neighbors=min(k + TIED_POINTS, len(points))).fit(points)
        distance, nearest = search.kneighbors(asked)
        counts, distance = votes.sum(1)[nearest], distance.round(6)
        kth = (counts.cumsum(1) < k).sum(1, keepdims=True)
        edge = np.take_along_axis(distance, kth, 1)
        closer, tied = distance < edge, distance == edge
        share = (k - (counts * closer).sum(1, keepdims=True)) / (counts * tied).sum(
            1, keepdims=True
        )
        return ((closer + tied * share)[..., None] * votes[nearest]).sum(1).round(9)


@dataclass(frozen=True, kw_only=True)
class Ensemble(Logistic, Trees):
    def answer(self, known: np.ndarray, labels: np.ndarray, asked: np.ndarray) -> np.ndarray:
        smooth = np.exp(Logistic.answer(self, known, labels, asked))
        return (smooth + Trees.answer(self, known, labels, asked)) / 2
