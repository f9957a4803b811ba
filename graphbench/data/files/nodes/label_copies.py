"""Finding attribute columns that are the labels again."""

from math import lgamma
from typing import Any

import numpy as np
from torch import Tensor

from graphbench.data.files.nodes.float_copies import float_copies
from graphbench.data.files.vocabulary import is_number
from graphbench.data.network import UNLABELLED, Labels
from graphbench.graph.rows import Rows, to_scipy

COINCIDENCE = 1e-3  # how often an unrelated column may be taken for a copy
TRUTH_VALUES = {"true": "1", "yes": "1", "false": "0", "no": "0"}


def label_copies(attributes: Rows, labels: Labels, owner: np.ndarray | None = None) -> np.ndarray:
    """For each column, whether it has one value for each class, and another for every other.

    `owner` gives each row's member graph, where the labels are those of graphs.
    """
    values = attributes.numpy() if isinstance(attributes, Tensor) else to_scipy(attributes)
    classes = labels.values.numpy() if owner is None else labels.values.numpy()[owner]
    if labels.kind != "classes":
        return float_copies(values, classes)
    rows = np.flatnonzero(classes != UNLABELLED)
    present, first, which = np.unique(classes[rows], return_index=True, return_inverse=True)
    codes = _dense(values[rows[first]])
    copies = (np.diff(np.sort(codes, axis=0), axis=0) != 0).all(0) & (len(present) > 1)
    for column in np.flatnonzero(copies):
        cells = _dense(values[:, [column]])[rows, 0]
        copies[column] = np.array_equal(cells, codes[which, column])

    # With few labels a column may part the classes by luck. Then only their own numbers count.
    counts = labels.counts.tolist()
    log_orders = lgamma(sum(counts) + 1) - sum(lgamma(n + 1) for n in (*counts, len(present)))
    if np.log(values.shape[1]) - log_orders < np.log(COINCIDENCE):
        return copies
    names = [TRUTH_VALUES.get(labels.classes[c].lower(), labels.classes[c]) for c in present]
    numbers = [float(name.replace(",", ".")) if is_number(name) else np.nan for name in names]
    return copies & (codes == np.array(numbers, values.dtype)[:, None]).all(0)


def _dense(values: Any) -> np.ndarray:
    return values if isinstance(values, np.ndarray) else values.toarray()
