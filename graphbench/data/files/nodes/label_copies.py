"""Finding attribute columns that are the labels again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import lgamma
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from torch import Tensor

from graphbench.data.files.nodes.column_kinds import as_dictionary
from graphbench.data.files.nodes.float_copies import float_copies
from graphbench.data.files.nodes.written_numbers import lenient_numbers
from graphbench.data.network import UNLABELLED, Labels
from graphbench.graph.rows import Rows, to_scipy

FLAG = ("0", "1")  # the classes of one of several labels
COINCIDENCE = 1e-3  # how often an unrelated column may be taken for a copy


def label_copies(
    attributes: Rows | pa.Table, labels: Labels, owner: np.ndarray | None = None
) -> np.ndarray:
    """For each column, whether it is the labels, or one of several, in another form.

    `owner` gives each row's member graph, where the labels are those of graphs.
    """
    copies = np.zeros(attributes.shape[1], bool)
    if not isinstance(attributes, pa.Table):
        values = attributes.numpy() if isinstance(attributes, Tensor) else to_scipy(attributes)
    for answers in _answers(labels, owner, len(copies)):
        if isinstance(attributes, pa.Table):
            columns = attributes.take(answers.rows).columns
            has_row = np.any([np.asarray(each.is_valid()) for each in columns], axis=0)
            copies |= [answers.given_away_by(each, has_row) for each in columns]
        else:
            copies |= answers.copies(values[answers.rows])
    return copies


@dataclass(frozen=True)
class Answers:
    """One label, on the rows that have it."""

    rows: np.ndarray
    items: np.ndarray  # the node or graph that each row's label belongs to
    values: np.ndarray
    classes: Sequence[str] | None  # None for numbers
    tried: int  # how many comparisons are made, each of which could agree by luck

    def copies(self, x: Any) -> np.ndarray:
        """Of an array or a sparse matrix with these rows."""
        if len(np.unique(self.values)) < 2:
            return np.zeros(x.shape[1], bool)
        if self.classes is None:
            return float_copies(x, self.values)
        copies = self._recodings(x, self.classes)
        return copies | float_copies(x, self.values[:, None]) if self.classes is FLAG else copies

    def given_away_by(self, cells: pa.ChunkedArray, has_row: np.ndarray) -> bool:
        """Whether a column is a copy wherever it is filled, or is filled for just one class."""
        filled = np.asarray(cells.is_valid())
        if not filled.any():
            return False
        there = replace(self, items=self.items[filled], values=self.values[filled])
        cells = cells.drop_null()
        if pa.types.is_dictionary(cells.type):
            words = as_dictionary(cells.cast(pa.string()))
            if there._are_spelled(words):
                return True
            numbers = lenient_numbers(words.dictionary[:1000])
            if len(numbers) < len(words.dictionary) or np.isnan(numbers).any():
                numbers = -0.5 - np.arange(len(words.dictionary))  # no class or flag is that
            x = numbers[words.indices]
        else:
            x = np.asarray(cells.cast(pa.int64()) if pa.types.is_temporal(cells.type) else cells)
        if there.copies(x[:, None])[0]:
            return True
        one_class = self.values == there.values[0]
        return self.classes is not None and any(
            np.array_equal(filled[rows], one_class[rows])
            and not replace(self, items=self.items[rows])._may_be_luck(filled[rows])
            for rows in (slice(None), has_row)
        )

    def _are_spelled(self, words: pa.DictionaryArray) -> bool:
        if self.classes is None or len(np.unique(self.items)) < 2:
            return False
        names = pc.utf8_lower(pa.array(self.classes, pa.string()))
        found = pc.index_in(pc.utf8_lower(words.dictionary), names).fill_null(UNLABELLED)
        return np.array_equal(found.take(words.indices), self.values)

    def _recodings(self, x: Any, classes: Sequence[str]) -> np.ndarray:
        """Columns with one value for each class, and another for every other."""
        present, first, which = np.unique(self.values, return_index=True, return_inverse=True)
        codes = _dense(x[first])
        copies = (np.diff(np.sort(codes, axis=0), axis=0) != 0).all(0)
        for column in np.flatnonzero(copies):
            copies[column] = np.array_equal(_dense(x[:, [column]])[:, 0], codes[which, column])
        if not copies.any() or not self._may_be_luck(self.values):
            return copies
        # With few labels a column may part the classes by luck. Then only their own numbers count.
        numbers = lenient_numbers(pa.array([classes[c] for c in present], pa.string()))
        return copies & (codes == numbers.astype(codes.dtype)[:, None]).all(0)

    def _may_be_luck(self, groups: np.ndarray) -> bool:
        """Whether one of the columns, in a random order, might well part these groups."""
        once = groups[np.unique(self.items, return_index=True)[1]]
        counts = np.unique(once, return_counts=True)[1].tolist()
        log_orders = lgamma(len(once) + 1) - sum(lgamma(n + 1) for n in (*counts, len(counts)))
        return bool(np.log(self.tried) - log_orders >= np.log(COINCIDENCE))


def _answers(labels: Labels, owner: np.ndarray | None, columns: int) -> Iterator[Answers]:
    kind, values = labels.kind, labels.values.numpy()
    items = np.arange(len(values)) if owner is None else owner
    values = values[items].reshape(len(items), -1)
    known = ~np.isnan(values) if kind == "numbers" else values >= 0
    classes = {"classes": labels.classes, "multi": FLAG}.get(kind)
    tried = columns * values.shape[1]
    for column, present in zip(values.T, known.T, strict=True):
        rows = np.flatnonzero(present)
        cells = column[rows].astype(float if classes is None else int)
        yield Answers(rows, items[rows], cells, classes, tried)
    if kind == "multi" and len(rows := np.flatnonzero(known.all(1))):  # one cell may list them all
        sets, which = np.unique(np.packbits(values[rows] > 0, 1), axis=0, return_inverse=True)
        yield Answers(rows, items[rows], which.ravel(), ["" for _ in sets], tried)


def _dense(values: Any) -> np.ndarray:
    return values if isinstance(values, np.ndarray) else values.toarray()
