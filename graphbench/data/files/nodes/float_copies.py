"""Finding attribute columns that repeat a label that is a number, or one of several labels."""

from typing import Any

import numpy as np

ROWS = 1000  # that a number's order is compared on
FEWEST = 8  # different numbers, or items with and without a label, that rule out luck


def float_copies(attributes: Any, labels: np.ndarray) -> np.ndarray:
    """For each column of a dense or sparse matrix, whether it gives the labels away."""
    return (_same_order if labels.ndim == 1 else _same_flags)(attributes, labels)


def _same_order(attributes: Any, numbers: np.ndarray) -> np.ndarray:
    """So the number is also found in other units, or before its logarithm was taken."""
    rows = np.flatnonzero(~np.isnan(numbers))
    rows = rows[numbers[rows].argsort()][:: max(len(rows) // ROWS, 1)]
    cells = attributes[rows]
    cells = cells if isinstance(cells, np.ndarray) else cells.toarray()
    if (rises := np.count_nonzero(np.diff(numbers[rows]))) < FEWEST:
        return (cells == numbers[rows, None].astype(cells.dtype)).all(0)
    steps = np.diff(cells, axis=0)
    up, down = (steps > 0).sum(0), (steps < 0).sum(0)
    return (np.minimum(up, down) == 0) & (np.maximum(up, down) > rises / 2)  # rounding ties some


def _same_flags(attributes: Any, flags: np.ndarray) -> np.ndarray:
    has, lacks = ((flags == each).astype(np.float32) for each in (1, 0))
    is_set = (attributes > 0).T.astype(np.float32)
    same = (is_set @ has == has.sum(0)) & (is_set @ lacks == 0)
    return same[:, np.minimum(has.sum(0), lacks.sum(0)) >= FEWEST].any(1)
