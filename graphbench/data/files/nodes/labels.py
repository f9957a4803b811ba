"""Class labels from a table or from a value for each node."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import torch

from graphbench.data.files import vocabulary
from graphbench.data.files.ids import encoded, look_alikes, texts_of
from graphbench.data.files.nodes.join import Join
from graphbench.data.files.options import Missing, Options
from graphbench.data.files.vocabulary import is_number, named
from graphbench.data.files.wording import counted, shown
from graphbench.data.network import UNLABELLED, Labels
from graphbench.errors import GraphbenchError

# What R, pandas, Excel and databases write for no value.
MISSING = {"na", "n/a", "n.a.", "<na>", "nan", "null", "(null)", "\\n", "?"}
MISSING |= {"#n/a", "#na", "#value!", "#ref!", "#name?", "#num!", "#null!", "#div/0!"}
# Among words these can be classes, as in none/mild/severe and +/-.
MISSING_AMONG_NUMBERS = {"none", "-", "."}
MOST_CLASSES_SHOWN = 12


@dataclass(frozen=True)
class ReadLabels:
    labels: Labels
    dropped: Counter[str]  # the cells that were taken for no label, empty ones aside

    def summary(self, noun: str, origin: str) -> str:
        labels = self.labels
        classes = counted(len(labels.classes), "class")
        if look_alikes(pa.array(labels.classes)):
            classes += " (some differ only in case or encoding)"
        sizes = Counter(dict(zip(labels.classes, labels.counts.tolist(), strict=True)))
        text = (
            f"{len(labels.labelled):,} of {counted(len(labels.values), noun)} labelled in "
            f"{classes} from {origin}; class sizes {_tally(sizes)}"
        )
        if self.dropped:
            text += (
                f"; dropped {counted(self.dropped.total(), 'label')} as missing "
                f"({_tally(self.dropped)}), which data.missing=[] keeps"
            )
        return text


def _tally(counts: Counter[str]) -> str:
    parts = [f"{shown(name)} {count:,}" for name, count in counts.most_common(MOST_CLASSES_SHOWN)]
    return ", ".join(parts) + (", ..." if len(counts) > len(parts) else "")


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
    if len(likely) > 1 and table.names is None and table.holds("", likely[-1:]):
        raise GraphbenchError(
            f"{table.origin} gives some nodes several labels, and a label is one class. Keep one "
            f"for each node, or set data.label_column={likely[0] + 1} to take each node's first."
        )
    if len(likely) > 1:
        raise GraphbenchError(
            f"{table.origin}: the labels could be in {table.titles(likely)}. "
            "Name their column with data.label_column."
        )
    return likely[0]


def joined_labels(joined: Join, column: int, missing: Missing | None) -> ReadLabels:
    if pa.types.is_nested(joined.table.columns[column].type):
        raise _several_values(joined.table.origin)
    cells = joined.table.text(column)
    every, dropped = _classes(cells, missing, joined.positions >= 0)
    values = every.values.numpy()
    rows = joined.rows(values, values != UNLABELLED, "labels")
    # Numbered again, since a class may belong to ignored rows alone.
    present = np.unique(values[rows[rows >= 0]])
    numbers = np.where(rows >= 0, np.searchsorted(present, values[rows]), UNLABELLED)
    labels = Labels(torch.from_numpy(numbers), tuple(every.classes[each] for each in present))
    return _not_empty(labels, dropped, f"{joined.table.origin}: {joined.table.title(column)}")


def listed_labels(values: Any, origin: str, missing: Missing | None = None) -> ReadLabels:
    """From one value a node, which may stand in a column of its own."""
    if isinstance(values, np.ndarray) and values.shape[1:] == (1,):
        values = values[:, 0]
    if hasattr(values, "toarray") or any(isinstance(v, list | dict | np.ndarray) for v in values):
        raise _several_values(origin)
    cells = pa.chunked_array([texts_of(values).fill_null("")])
    return _not_empty(*_classes(cells, missing, slice(None)), origin)


def _several_values(origin: str) -> GraphbenchError:
    return GraphbenchError(f"{origin} holds several values a node. A label is one class.")


def _classes(
    cells: pa.ChunkedArray, missing: Missing | None, counted_rows: np.ndarray | slice
) -> tuple[Labels, Counter[str]]:
    distinct, (positions,) = encoded(cells)
    texts = [unicodedata.normalize("NFC", text) for text in distinct.to_pylist()]
    absent = _usually_missing(texts) if missing is None else _named_missing(texts, missing)
    names = ["" if text in absent else text for text in texts]
    if all(is_number(name) for name in names if name):
        names = list(map(_whole, names))
    labels = Labels.from_values(name or None for name in names)
    sizes = np.bincount(positions[counted_rows], minlength=len(texts)).tolist()
    dropped = Counter({t: n for t, n in zip(texts, sizes, strict=True) if t and n and t in absent})
    return Labels(labels.values[torch.from_numpy(positions)], labels.classes), dropped


def _whole(number: str) -> str:
    return re.sub(r"(?<=\d)[.,]0{1,2}$", "", number)


def _usually_missing(texts: list[str]) -> set[str]:
    # None is how Python prints no value, and Na is sodium.
    absent = {
        text for text in texts if text == "None" or (text != "Na" and text.lower() in MISSING)
    }
    words = {text for text in texts if text and text not in absent and not is_number(text)}
    if any(map(is_number, texts)) and all(w.lower() in MISSING_AMONG_NUMBERS for w in words):
        return absent | words
    return absent


def _named_missing(texts: list[str], missing: Missing) -> set[str]:
    values = missing if isinstance(missing, list) else [missing]
    named = {"null" if value is None else _whole(str(value)).casefold() for value in values}
    return {text for text in texts if _whole(text).casefold() in named}


def _not_empty(labels: Labels, dropped: Counter[str], origin: str) -> ReadLabels:
    if not labels.classes:
        raise GraphbenchError(f"{origin} is empty throughout. Label at least some of the graph.")
    return ReadLabels(labels, dropped)
