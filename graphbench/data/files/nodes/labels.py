"""Labels of any kind, from a table or from a value for each node or graph."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
import torch

from graphbench.data.files import vocabulary
from graphbench.data.files.ids import look_alikes, texts_of
from graphbench.data.files.nodes import several_labels as several
from graphbench.data.files.nodes.join import Join
from graphbench.data.files.nodes.label_cells import Cells, UnclearLabelsError
from graphbench.data.files.nodes.number_labels import (
    are_numbers,
    has_fractions,
    numbers_of,
    transformed,
)
from graphbench.data.files.options import Options
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.vocabulary import is_integer, named
from graphbench.data.files.wording import counted, shown
from graphbench.data.network import UNLABELLED, Labels
from graphbench.errors import GraphbenchError

MOST_CLASSES_SHOWN = 12


@dataclass(frozen=True)
class ReadLabels:
    labels: Labels
    dropped: Counter[str]  # the cells that were taken for no label, empty ones aside

    def summary(self, noun: str, origin: str) -> str:
        labels = self.labels
        text = f"{len(labels.labelled):,} of {counted(len(labels.values), noun)} labelled "
        text += labels.wording
        if look_alikes(pa.array(labels.classes)):
            text += " (some differ only in case or encoding)"
        text += f" from {origin}; "
        if labels.kind == "numbers":
            ends = np.nanquantile(labels.values.numpy(), [0, 0.5, 1])
            low, median, high = (f"{v:,.4g}" if abs(v) < 1000 else f"{v:,.0f}" for v in ends)
            text += f"{labels.classes[0]} runs from {low} to {high}, median {median}"
        else:
            sizes = Counter(dict(zip(labels.classes, labels.counts.tolist(), strict=True)))
            text += f"{'class' if labels.kind == 'classes' else 'label'} sizes {_tally(sizes)}"
        if self.dropped:
            text += (
                f"; dropped {counted(self.dropped.total(), 'label')} as missing "
                f"({_tally(self.dropped)}), which data.missing=[] keeps"
            )
        return text


def _tally(counts: Counter[str]) -> str:
    parts = [f"{shown(name)} {count:,}" for name, count in counts.most_common(MOST_CLASSES_SHOWN)]
    return ", ".join(parts) + (", ..." if len(counts) > len(parts) else "")


def label_columns(joined: Join, options: Options, taken: Sequence[int] = ()) -> list[int]:
    """`taken` are the columns of splits, groups and times."""
    table, columns = joined.table, [each for each in joined.value_columns if each not in taken]
    if options.label_columns:
        chosen = [table.find("data.label_column", key) for key in options.label_columns]
        if joined.id_column in chosen:
            raise GraphbenchError(
                f"data.label_column: {table.title(joined.id_column)} holds the ids of "
                f"{table.origin}. Name another column, or set data.id_column."
            )
        return chosen
    likely = [c for c in named(table.names or [], vocabulary.LABEL_LIKE) if c in columns] or columns
    if not likely:
        raise GraphbenchError(f"{table.origin} has no column left for the labels. Add one.")
    if options.label_kind == "multi":  # lines may run on beyond the header
        names = table.names or []
        return likely + [c for c in range(likely[-1] + 1, len(names)) if not names[c]]
    if len(likely) == 1:
        return likely
    if table.names is None and table.holds("", likely[-1:]):
        if options.label_kind is None and _list_labels(table, likely):
            return likely
        raise GraphbenchError(
            f"{table.origin} gives some nodes several labels. Set data.label_kind=multi if that is "
            f"meant, or data.label_column={likely[0] + 1} to take each node's first."
        )
    raise GraphbenchError(
        f"{table.origin}: the labels could be in {table.titles(likely)}. Name their column with "
        "data.label_column, or give it a list of them for several labels each."
    )


def _list_labels(table: RawTable, columns: list[int]) -> bool:
    """Lines of many lengths that draw on one stock of numbers are no slip, nor spaced names."""
    lines = list(zip(*(table.head(column) for column in columns), strict=True))
    cells = {cell for line in lines for cell in line if cell}
    lengths = {sum(map(bool, line)) for line in lines}
    return len(lengths) > 2 and all(map(is_integer, cells)) and not cells <= {"0", "1"}


def joined_labels(
    joined: Join, columns: list[int], options: Options, in_array: bool = False
) -> ReadLabels:
    table = joined.table
    if table.lines is None and joined.matches < len(table):  # so that messages name the right row
        joined = replace(joined, table=(table := replace(table, lines=np.arange(len(table)) + 1)))
    titles = table.title(columns[0]) if len(columns) == 1 else table.titles(columns)
    origin = table.origin if in_array else f"{table.origin}: {titles}"
    joined = replace(
        joined,
        table=table.select(joined.positions >= 0),
        positions=joined.positions[joined.positions >= 0],
    )
    if pa.types.is_nested(table.columns[columns[0]].type):
        lists = list(map(several.as_texts, joined.table.columns[columns[0]].to_pylist()))
        labels, dropped = _from_nested(joined, lists, options)
    elif len(columns) > 1:
        labels, dropped = _from_columns(joined, columns, options)
    else:
        labels, dropped = _from_column(joined, columns[0], options, origin, in_array)
    if not len(labels.labelled):
        raise UnclearLabelsError(f"{origin} is empty throughout. Label at least some of the graph.")
    if options.label_transform:
        labels = transformed(labels, options.label_transform, origin)
    return ReadLabels(_without_unused_classes(labels), dropped)


def listed_labels(values: Any, name: str, origin: str, options: Options) -> ReadLabels:
    """From a value, a list or a row of an array for each item."""
    if hasattr(values, "toarray"):  # as MATLAB's group is, where an empty row is no label
        values = values.toarray().astype(float)
        if values.shape[1] > 1:
            values[~values.any(1)] = np.nan
    if isinstance(values, np.ndarray) and values.ndim > 1:
        columns = list(map(_as_cells, values.reshape(len(values), -1).T))
    elif any(isinstance(each, dict) for each in values):
        raise GraphbenchError(f"{origin} holds dictionaries. Give a value or a list for each node.")
    elif any(map(several.is_list, values)):
        columns = [pa.array(map(several.as_texts, values))]
    else:
        columns = [_as_cells(values)]
    names = [name] if len(columns) == 1 else list(map(str, range(len(columns))))
    table = RawTable(origin, [pa.chunked_array([each]) for each in columns], names)
    chosen = [table.find("data.label_column", key) for key in options.label_columns]
    rows = np.arange(len(table))
    joined = Join(table, -1, pa.array(rows), rows)
    return joined_labels(joined, chosen or list(range(len(columns))), options, in_array=True)


def _as_cells(values: Any) -> pa.Array:
    if not isinstance(values, np.ndarray) or values.dtype.kind not in "biuf":
        return texts_of(values)
    distinct, codes = np.unique(values, return_inverse=True)
    return texts_of(distinct).take(codes)


def _cells(joined: Join, column: int, options: Options) -> Cells:
    return Cells.of(joined.table.text(column), options.missing, joined.table.where)


def _from_column(
    joined: Join, column: int, options: Options, origin: str, in_array: bool
) -> tuple[Labels, Counter[str]]:
    cells, name = _cells(joined, column, options), joined.table.title(column)
    kind = options.label_kind or ("numbers" if options.label_transform else None)
    if kind == "multi" or (kind is None and several.are_lists(cells)):
        lists = several.split_cells(cells)
        labels, dropped = several.from_lists(
            lists, joined.positions, len(joined.ids), options.missing
        )
        return labels, dropped + cells.dropped
    if kind == "numbers" or (kind is None and are_numbers(cells, origin, in_array)):
        numbers = numbers_of(cells)
        rows = joined.rows(numbers, ~np.isnan(numbers), "labels")
        return Labels(_picked(numbers, rows, np.nan), (name,), "numbers"), cells.dropped
    distinct = Labels.from_values(text or None for text in cells.names)
    classes = distinct.values.numpy()[cells.codes]
    advice = ", or set data.label_kind=multi if it has several labels"
    rows = joined.rows(classes, classes != UNLABELLED, "labels", advice)
    return Labels(_picked(classes, rows, UNLABELLED), distinct.classes), cells.dropped


def _from_columns(
    joined: Join, columns: list[int], options: Options
) -> tuple[Labels, Counter[str]]:
    table, cells = joined.table, [_cells(joined, column, options) for column in columns]
    dropped = sum((each.dropped for each in cells), Counter[str]())
    if options.label_kind == "numbers":
        raise GraphbenchError(
            f"{table.origin} has {len(columns)} columns of labels, and one number is predicted at "
            "a time. Pick its column with data.label_column."
        )
    # Lines of different lengths, or columns such as tag1 and tag2, hold the labels' names.
    may_list = table.names is None or options.label_kind == "multi"
    if may_list and not all(map(several.mostly_flags, cells)):
        lines = zip(*([each.texts[code] for code in each.codes] for each in cells), strict=True)
        lists = [list(filter(None, line)) or None for line in lines]
        return several.from_lists(lists, joined.positions, len(joined.ids), [])[0], dropped
    flags = several.flags_of(cells)
    rows = joined.rows(np.nan_to_num(flags, nan=-1), ~np.isnan(flags).all(1), "labels")
    labels = Labels(_picked(flags, rows, np.nan), tuple(map(table.title, columns)), "multi")
    known = labels.values[labels.labelled]
    one_hot = not options.label_columns and bool((known.sum(1) <= 1).all())  # false with a gap
    if options.label_kind == "classes" or (options.label_kind is None and one_hot):
        return several.one_hot_classes(labels), dropped
    return labels, dropped


def _from_nested(
    joined: Join, lists: several.Lists, options: Options
) -> tuple[Labels, Counter[str]]:
    """Lists of one length are the rows of an array, unless they name labels."""
    table, lengths = joined.table, {len(each) for each in lists if each is not None}
    if len(lengths) == 1 and (width := lengths.pop()):
        columns = zip(*(each or [""] * width for each in lists), strict=True)
        names = list(map(str, range(width)))
        table = replace(table, columns=[pa.chunked_array([c]) for c in columns], names=names)
        spread, options = replace(joined, table=table), replace(options, label_column=None)
        if width == 1:
            return _from_column(spread, 0, options, table.origin, in_array=True)
        cells = [_cells(spread, column, options) for column in range(width)]
        if all(map(several.mostly_flags, cells)) or any(map(has_fractions, cells)):
            return _from_columns(spread, list(range(width)), options)
    if options.label_kind not in (None, "multi"):
        raise GraphbenchError(
            f"{table.origin} holds several values a node. Leave out data.label_kind, or keep one."
        )
    return several.from_lists(lists, joined.positions, len(joined.ids), options.missing)


def _picked(values: np.ndarray, rows: np.ndarray, absent: float) -> torch.Tensor:
    picked = values[rows]
    picked[rows < 0] = absent
    return torch.from_numpy(picked)


def _without_unused_classes(labels: Labels) -> Labels:
    if labels.kind != "classes":
        return labels
    used = labels.counts > 0
    values = torch.where(labels.values < 0, UNLABELLED, (used.cumsum(0) - 1)[labels.values])
    return Labels(values, tuple(np.array(labels.classes, object)[used.numpy()]))
