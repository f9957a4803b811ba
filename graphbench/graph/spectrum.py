"""The lowest Laplacian eigenvectors of each connected component."""

import warnings
from typing import Any

import numpy as np
import torch
from scipy import sparse
from scipy.sparse.csgraph import connected_components, laplacian
from scipy.sparse.linalg import lobpcg
from torch import Tensor

from graphbench.graph.graph import Graph

LARGEST_DENSE = 1500
BLOCK_VALUES = 2**23
# Beyond LARGEST_DENSE the solver is iterative and its work is bounded, so on a huge graph with
# crowded eigenvalues the vectors are smooth approximations.
ITERATIONS = 200


def components(graph: Graph) -> Tensor:
    """The connected component of each node."""

    def label() -> Tensor:
        labels = connected_components(graph.adjacency.to_scipy(), connection="strong")[1]
        return torch.from_numpy(labels).long().to(graph.device)

    return graph.cached("components", label)


def eigenvectors(graph: Graph, count: int, normalised: bool) -> Tensor:
    """[nodes, count], lowest eigenvalue first, of unit length on each component.

    A component with fewer nodes than `count` gets zeros in the other columns. Each sign makes the
    third moment positive, which does not depend on the numbering of the nodes.
    """
    labels = components(graph).cpu().numpy()
    size_of = np.bincount(labels)[labels]
    order = np.lexsort((labels, size_of))  # components of one size become one batch
    matrix = laplacian(graph.adjacency.to_scipy()[order][:, order], normed=normalised).tocsr()
    vectors = np.zeros((graph.num_nodes, count))
    sizes, starts, totals = np.unique(size_of[order], return_index=True, return_counts=True)
    for size, start, total in zip(sizes.tolist(), starts, totals, strict=True):
        step = size * max(1, BLOCK_VALUES // size**2)
        for first in range(start, start + total, step):
            rows = slice(first, min(first + step, start + total))
            solve = _dense if size <= max(LARGEST_DENSE, 5 * count) else _iterative
            found = _fix_signs(solve(matrix[rows, rows], size, count))
            vectors[order[rows], : found.shape[2]] = found.reshape(-1, found.shape[2])
    return torch.from_numpy(vectors).to(graph.device)


def _dense(blocks: Any, size: int, count: int) -> np.ndarray:
    entries = blocks.tocoo()
    stack = np.zeros((blocks.shape[0] // size, size, size))
    stack[entries.row // size, entries.row % size, entries.col % size] = entries.data
    return np.linalg.eigh(stack)[1][:, :, :count]


def _iterative(matrix: Any, size: int, count: int) -> np.ndarray:
    start = np.random.default_rng(0).standard_normal((size, count))
    jacobi = sparse.diags_array(1 / matrix.diagonal())
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # it warns whenever it uses all its iterations
        values, vectors = lobpcg(
            matrix, start, M=jacobi, tol=1e-6, maxiter=ITERATIONS, largest=False
        )
    return vectors[None, :, values.argsort()]


def _fix_signs(vectors: np.ndarray) -> np.ndarray:
    skew = (vectors**3).sum(1, keepdims=True)
    # A symmetric vector has no skew; there the first of its largest entries decides.
    largest = np.take_along_axis(vectors, np.abs(vectors).round(8).argmax(1, keepdims=True), 1)
    return vectors * np.sign(np.where(np.abs(skew) > 1e-8, skew, largest))
