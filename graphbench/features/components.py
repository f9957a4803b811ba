"""The leading principal components of one graph's own attributes, whatever their kind."""

from typing import Any

import numpy as np
from torch import Tensor

from graphbench.features.columns import WIDE, Columns
from graphbench.graph import Graph
from graphbench.graph.rows import to_scipy

SPARE_COLUMNS, POWER_STEPS = 16, 3  # of the randomised SVD
SMALLEST_VARIANCE = 1e-8  # relative to the largest; below it is only rounding


def attribute_components(graph: Graph, width: int) -> np.ndarray:
    """[nodes, at most `width`]; no columns if the graph has no attributes that vary."""
    return graph.cached(("components", width), lambda: components(_prepared(graph), width))


def _prepared(graph: Graph) -> Any:
    """Words get tf-idf, a wide matrix of other values stays as it is, and the rest is scaled."""
    columns = Columns.shared_by([graph])
    if columns.count <= WIDE or graph.attribute_table is not None:
        x = columns.with_scale_of([graph]).scaled(graph)
        return x.cpu().numpy() if isinstance(x, Tensor) else to_scipy(x)
    x = columns.read(graph)
    if isinstance(x, Tensor) and 2 * x.count_nonzero() > x.numel():
        return x.cpu().numpy()
    matrix = to_scipy(x)
    return tf_idf(matrix) if matrix.min() >= 0 else matrix


def tf_idf(counts: Any) -> Any:
    """Of a sparse array, with rows of length 1."""
    rarity = np.log((1 + counts.shape[0]) / (1 + (counts != 0).sum(0)))
    weighted = (counts * rarity.astype(np.float32)).tocsr()
    lengths = np.sqrt((weighted * weighted).sum(1))
    return (weighted / np.where(lengths > 0, lengths, 1)[:, None]).tocsr()


def components(x: Any, width: int) -> np.ndarray:
    """Of an array or a sparse array, which stays sparse (Halko, Martinsson and Tropp, 2011).

    The random start is fixed and has a row a column, so the nodes' order does not matter.
    """
    mean, shape = x.mean(0, np.float64).astype(np.float32), (x.shape[1], width + SPARE_COLUMNS)
    if shape[0] <= shape[1]:
        basis = np.eye(shape[0], dtype=np.float32)
    else:
        basis = np.random.default_rng(0).standard_normal(shape, np.float32)
        for _ in range(POWER_STEPS):
            z = x @ basis - mean @ basis
            basis = np.linalg.qr(x.T @ z - np.outer(mean, z.sum(0)))[0]
    z = (x @ basis - mean @ basis).astype(np.float64)
    rounding = 1e-10 * len(z) * float(mean @ mean)
    variances, axes = np.linalg.eigh(z.T @ z)
    real = variances > max(SMALLEST_VARIANCE * variances.max(initial=0), rounding)
    return (z @ axes[:, real][:, ::-1][:, :width]).astype(np.float32)


def standardised(x: Tensor) -> np.ndarray:
    """Each column with a mean of 0 and, unless it is constant, a deviation of 1."""
    values = x.cpu().double().numpy()
    deviation = values.std(0)
    scale = np.where(deviation > 1e-6, deviation, np.inf)
    return ((values - values.mean(0)) / scale).astype(np.float32)
