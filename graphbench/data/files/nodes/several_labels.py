"""Several labels an item: as a list of their names, or as a column of 0 and 1 for each."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import torch

from graphbench.data.files.ids import text_of
from graphbench.data.files.nodes.label_cells import Cells, UnclearLabelsError, whole
from graphbench.data.files.options import Missing
from graphbench.data.files.vocabulary import is_integer
from graphbench.data.files.wording import shown
from graphbench.data.network import UNLABELLED, Labels
from graphbench.errors import GraphbenchError

FLAGS = {"": np.nan, "1": 1, "+1": 1, "true": 1, "yes": 1, "0": 0, "false": 0, "no": 0}
MOST_CELLS = 10**9  # items times labels
# An item's list is None if nothing is known of it, and empty if it has none of the labels.
Lists = Sequence[Sequence[str] | None]


def is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | set | frozenset) or getattr(value, "ndim", 0) > 0


def as_texts(value: Any) -> list[str] | None:
    if is_list(value):
        return [text_of(each) or "" for each in value]
    return None if (text := text_of(value)) is None else [text]


def are_lists(cells: Cells) -> bool:
    """A class may have a semicolon in its name, but then its pieces do not recur in others."""
    pieces = [_pieces(text, "[;|]") for text in set(cells.texts)]
    recurring = Counter(piece for each in pieces for piece in set(each))
    return any(len(each) > 1 and max(map(recurring.__getitem__, each)) > 1 for each in pieces)


def split_cells(cells: Cells) -> Lists:
    """At ; or |. Failing those at commas, and between whole numbers at spaces."""
    texts = [re.sub(r"^\[(.*)\]$", r"\1", text) for text in cells.texts]
    mark = "[;|]" if any(re.search("[;|]", text) for text in texts) else ","
    if all(is_integer(word) for text in texts for word in text.split()):
        mark = r"\s"
    lists = [
        _pieces(text, mark) if cell else None for text, cell in zip(texts, cells.texts, strict=True)
    ]
    return [lists[code] for code in cells.codes]


def _pieces(text: str, mark: str) -> list[str]:
    return [name for piece in re.split(mark, text) if (name := piece.strip(" '\""))]


def from_lists(
    lists: Lists, owners: np.ndarray, count: int, missing: Missing | None
) -> tuple[Labels, Counter[str]]:
    """An item has the labels of all the lists that it owns."""
    flat = pa.array([name for each in lists for name in each or ()], pa.string())
    cells = Cells.of(flat, missing, str)
    named = Labels.from_values(name or None for name in cells.names)
    if count * len(named.classes) > MOST_CELLS:
        raise GraphbenchError(
            f"{len(named.classes):,} labels on {count:,} items are too many. Keep the commonest."
        )
    columns = named.values.numpy()[cells.codes]
    rows = np.repeat(owners, [len(each or ()) for each in lists])[columns != UNLABELLED]
    values = np.full((count, len(named.classes)), np.nan, np.float32)
    values[rows] = values[owners[[each is not None and not each for each in lists]]] = 0
    values[rows, columns[columns != UNLABELLED]] = 1
    return Labels(torch.from_numpy(values), named.classes, "multi"), cells.dropped


def mostly_flags(cells: Cells) -> bool:
    """0 and 1, or words for those. A negative number is more likely a gap than a label's name."""
    return all(whole(text).lower() in FLAGS or text.startswith("-") for text in cells.texts)


def flags_of(columns: Sequence[Cells]) -> np.ndarray:
    for cells in columns:
        for odd in (text for text in cells.texts if whole(text).lower() not in FLAGS):
            raise UnclearLabelsError(
                f"{cells.place_of(odd)}: each of several columns of labels holds 0, 1 or a gap, "
                f"not {shown(odd)}. Pick one column with data.label_column, or list the cells "
                "that are gaps in data.missing."
            )
    distinct = [np.array([FLAGS[whole(t).lower()] for t in c.texts], np.float32) for c in columns]
    return np.stack([each[c.codes] for each, c in zip(distinct, columns, strict=True)], axis=1)


def one_hot_classes(flags: Labels) -> Labels:
    """Items with no label, or with several, have no class."""
    has = flags.values == 1
    values = torch.where(has.sum(1) == 1, has.byte().argmax(1), UNLABELLED)
    return Labels(values, flags.classes)
