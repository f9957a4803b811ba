"""A graph's rows in a form that means the same in another graph, with its smoothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeAlias

import numpy as np
from scipy import sparse

from graphbench.graph import Graph, Rows
from graphbench.graph.rows import to_scipy

# A column is a word if it is never negative and is zero in this share of the rows.
WORD_ZEROS, FEWEST_WORDS = 0.8, 32
KNOTS = 4  # of the piecewise linear function of each other column's rank
MOST_BENT = 64  # more columns than this are an embedding, which is read linearly
# A view's scores are smoothed by each of these numbers of steps over the edges.
STEPS = (0, 1, 2, 4, 8, 16, 32)

Matrix: TypeAlias = np.ndarray | sparse.csr_array


def word_columns(rows: Sequence[Rows]) -> np.ndarray:
    matrix = sparse.vstack([to_scipy(z) for z in rows], "csr")
    filled, negative = (np.asarray(each.sum(0)).ravel() for each in (matrix != 0, matrix < 0))
    words = (filled <= (1 - WORD_ZEROS) * matrix.shape[0]) & (negative == 0)
    return words if words.sum() >= FEWEST_WORDS else np.zeros_like(words)


@dataclass(frozen=True)
class Views:
    """Each column is scaled within its own graph, which takes out most of the shift."""

    words: sparse.csr_array  # tf-idf, in rows of length 1
    ranks: np.ndarray  # of the other columns, from 0 to 1
    step: sparse.csr_array | None  # GCN's operator; None for rows with no edges between them

    @classmethod
    def of(cls, z: Rows, graph: Graph | None, is_word: np.ndarray) -> Self:
        from scipy.stats import rankdata

        matrix = to_scipy(z).astype(np.float32)
        ranks = matrix[:, ~is_word].toarray()
        for column in ranks.T:
            column[:] = (rankdata(column) - 0.5) / len(column)
        step = None if graph is None else graph.cached("smoothing step", lambda: _step(graph))
        return cls(_tf_idf(matrix[:, is_word]), ranks, step)

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        if len(parts) == 1:
            return parts[0]
        steps = [part.step for part in parts if part.step is not None]
        return cls(
            sparse.vstack([part.words for part in parts], "csr"),
            np.concatenate([part.ranks for part in parts]),
            sparse.block_diag(steps, "csr") if steps else None,
        )

    def __len__(self) -> int:
        return len(self.ranks)

    @cached_property
    def matrices(self) -> list[Matrix]:
        """What linear maps read: the words, and the other columns."""
        ranks, knots = self.ranks, np.linspace(0, 1, KNOTS, dtype=np.float32)
        if ranks.shape[1] <= MOST_BENT:
            bent = (1 - abs(ranks[:, :, None] - knots) * (KNOTS - 1)).clip(min=0)
            ranks = bent.reshape(len(ranks), ranks.shape[1] * KNOTS)
        return [self.words, ranks / np.float32(max(self.ranks.shape[1], 1) ** 0.5)]

    def smoothed(self, scores: np.ndarray) -> Iterator[np.ndarray]:
        """The scores after each of STEPS, centred."""
        scores = scores - scores.mean(0)
        for count in np.diff(STEPS, prepend=0):
            for _ in range(count):
                scores = scores if self.step is None else self.step @ scores
            yield scores - scores.mean(0)


def _tf_idf(counts: sparse.csr_array) -> sparse.csr_array:
    counts.eliminate_zeros()
    filled = np.bincount(counts.indices, minlength=counts.shape[1])
    typical = abs(counts).sum(0) / filled.clip(min=1)  # so that a column's unit does not matter
    rarity = np.log((1 + counts.shape[0]) / (1 + filled)) + 1
    counts.data = np.log1p(abs(counts.data) / typical[counts.indices]) * rarity[counts.indices]
    lengths = np.sqrt(counts.multiply(counts).sum(1))
    counts.data /= lengths.repeat(np.diff(counts.indptr))
    return counts.astype(np.float32)


def _step(graph: Graph) -> sparse.csr_array:
    linked = graph.adjacency.to_scipy().astype(np.float32)
    scale = sparse.diags_array((np.diff(linked.indptr) + 1).astype(np.float32) ** -0.5)
    return (scale @ (linked + sparse.eye_array(graph.num_nodes, dtype=np.float32)) @ scale).tocsr()


def ridge(x: Matrix, y: np.ndarray, penalty: float, steps: int = 20) -> np.ndarray:
    """Weights for centred columns, by conjugate gradients, which keep `x` sparse."""
    weights = np.zeros((x.shape[1], y.shape[1]), np.float32)
    direction = residual = x.T @ (y - y.mean(0))
    size = np.square(residual).sum(0)
    for _ in range(steps):
        fitted = x @ direction
        moved = x.T @ (fitted - fitted.mean(0)) + penalty * direction
        length = size / ((direction * moved).sum(0) + 1e-20)
        weights += length * direction
        residual = residual - length * moved
        size, before = np.square(residual).sum(0), size
        direction = residual + size / (before + 1e-20) * direction
    return weights
