"""The leading principal components of one graph's own attributes, whatever their kind."""

from typing import Any

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor

from graphbench.features.columns import WIDE, Columns
from graphbench.graph import Graph
from graphbench.graph.rows import to_scipy

SPARE_COLUMNS, POWER_STEPS = 16, 3  # of the randomised SVD
SMALLEST_VARIANCE = 1e-8  # relative to the largest; below it is only rounding


def attribute_components(graph: Graph, width: int) -> np.ndarray:
    """[nodes, at most `width`]; no columns if the graph has no attributes that vary."""

    def compute() -> np.ndarray:
        x = matrix_of(columns := scaled_columns(graph), graph)
        rarity = rarity_of(columns, x)
        return components(x if rarity is None else tf_idf(x, rarity), width)

    return graph.cached(("components", width), compute)


def scaled_columns(graph: Graph) -> Columns:
    """A wide matrix holds words or embeddings, and gets no scale."""
    columns = Columns.shared_by([graph])
    is_wide = columns.count > WIDE and graph.attribute_table is None
    return columns if is_wide else columns.with_scale_of([graph])


def matrix_of(columns: Columns, graph: Graph) -> Any:
    """An array, or a sparse array."""
    x = columns.read(graph) if columns.scale is None else columns.scaled(graph)
    if not isinstance(x, Tensor) or (columns.scale is None and 2 * x.count_nonzero() < x.numel()):
        return to_scipy(x)
    return x.cpu().numpy()


def rarity_of(columns: Columns, x: Any) -> np.ndarray | None:
    """Each column's inverse document frequency, if the columns count words."""
    are_words = columns.scale is None and not isinstance(x, np.ndarray) and x.min() >= 0
    return _rarity(x) if are_words else None


def _rarity(counts: Any) -> np.ndarray:
    return np.log((1 + counts.shape[0]) / (1 + (counts != 0).sum(0))).astype(np.float32)


def tf_idf(counts: Any, rarity: np.ndarray | None = None) -> Any:
    """A sparse array with rows of length 1. By default the rarities are those in `counts`."""
    weighted = csr_array(counts, copy=True)
    weighted.data *= (_rarity(weighted) if rarity is None else rarity)[weighted.indices]
    lengths = np.sqrt(weighted.power(2).sum(1))
    weighted.data /= np.where(lengths > 0, lengths, 1).repeat(np.diff(weighted.indptr))
    return weighted


def principal_axes(x: Any, width: int) -> tuple[np.ndarray, np.ndarray]:
    """The mean and the axes of an array or a sparse array, which stays sparse (Halko et al., 2011).

    The random start is fixed and has a row a column, so the nodes' order does not matter.
    """
    mean, shape = x.mean(0, np.float64).astype(np.float32), (x.shape[1], width + SPARE_COLUMNS)
    if shape[0] <= shape[1]:
        basis = np.eye(shape[0], dtype=np.float32)
    else:
        basis = np.random.default_rng(0).standard_normal(shape, np.float32)
        for _ in range(POWER_STEPS):
            z = x @ basis - mean @ basis
            basis = x.T @ z - np.outer(mean, z.sum(0))
            basis = torch.linalg.qr(torch.from_numpy(basis))[0].numpy()  # NumPy's takes doubles
    z = x @ basis - mean @ basis
    blocks = (block.astype(np.float64) for block in np.array_split(z, 1 + len(z) // 2**16))
    rounding = 1e-10 * len(z) * float(mean @ mean)
    variances, axes = np.linalg.eigh(sum(block.T @ block for block in blocks))
    real = variances > max(SMALLEST_VARIANCE * variances.max(initial=0), rounding)
    return mean, basis @ axes[:, real][:, ::-1][:, :width].astype(np.float32)


def components(x: Any, width: int) -> np.ndarray:
    mean, axes = principal_axes(x, width)
    return (x @ axes - mean @ axes).astype(np.float32, copy=False)


def standardised(x: Tensor) -> np.ndarray:
    """Each column with a mean of 0 and, unless it is constant, a deviation of 1."""
    values = x.cpu().double().numpy()
    deviation = values.std(0)
    scale = np.where(deviation > 1e-6, deviation, np.inf)
    return ((values - values.mean(0)) / scale).astype(np.float32)
