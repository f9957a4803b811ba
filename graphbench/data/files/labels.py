"""Class labels from a table or from a value for each node."""

import re
import unicodedata
from typing import Any

import numpy as np
import pyarrow as pa
import torch

from graphbench.data.files import vocabulary
from graphbench.data.files.ids import encoded, look_alikes, texts_of
from graphbench.data.files.node_table import Join
from graphbench.data.files.options import Options
from graphbench.data.files.vocabulary import is_number, named
from graphbench.data.files.wording import counted
from graphbench.data.network import UNLABELLED, Labels
from graphbench.errors import GraphbenchError

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-"}


def label_column(joined: Join, options: Options) -> int:
    table, columns = joined.table, joined.value_columns
    if options.label_column is not None:
        column = table.find("data.label_column", options.label_column)
        if column == joined.id_column:
            raise GraphbenchError(
                f"data.label_column: {table.title(column)} holds the ids of {table.origin}. "
                "Name another column, or set data.id_column."
            )
        return column
    likely = [c for c in named(table.names or [], vocabulary.LABEL_LIKE) if c in columns] or columns
    if len(likely) > 1:
        raise GraphbenchError(
            f"{table.origin}: the labels could be in {table.titles(likely)}. "
            "Name their column with data.label_column."
        )
    return likely[0]


def joined_labels(joined: Join, column: int) -> Labels:
    every = _classes(joined.table.text(column))
    values = every.values.numpy()
    rows = joined.rows(values, values != UNLABELLED, "labels")
    # Numbered again, since a class may belong to ignored rows alone.
    present = np.unique(values[rows[rows >= 0]])
    numbers = np.where(rows >= 0, np.searchsorted(present, values[rows]), UNLABELLED)
    labels = Labels(torch.from_numpy(numbers), tuple(every.classes[each] for each in present))
    return _not_empty(labels, f"{joined.table.origin}: {joined.table.title(column)}")


def listed_labels(values: Any, origin: str) -> Labels:
    """From one value a node, which may stand in a column of its own."""
    if isinstance(values, np.ndarray) and values.shape[1:] == (1,):
        values = values[:, 0]
    if any(isinstance(value, list | dict | np.ndarray) for value in values):
        raise GraphbenchError(f"{origin} holds several values a node. A label is one class.")
    return _not_empty(_classes(pa.chunked_array([texts_of(values).fill_null("")])), origin)


def summary(labels: Labels, noun: str) -> str:
    classes = counted(len(labels.classes), "class")
    if look_alikes(pa.array(labels.classes)):
        classes += " (some differ only in case or encoding)"
    return f"{len(labels.labelled):,} of {counted(len(labels.values), noun)} labelled in {classes}"


def _classes(cells: pa.ChunkedArray) -> Labels:
    distinct, (positions,) = encoded(cells)
    names = [unicodedata.normalize("NFC", name) for name in distinct.to_pylist()]
    # NA is a missing number, but among words it may be North America.
    if all(is_number(name) or name.lower() in MISSING for name in names):
        names = [
            re.sub(r"(?<=\d)[.,]0{1,2}$", "", name) if is_number(name) else "" for name in names
        ]
    labels = Labels.from_values(name or None for name in names)
    return Labels(labels.values[torch.from_numpy(positions)], labels.classes)


def _not_empty(labels: Labels, origin: str) -> Labels:
    if not labels.classes:
        raise GraphbenchError(f"{origin} is empty throughout. Label at least some of the graph.")
    return labels
