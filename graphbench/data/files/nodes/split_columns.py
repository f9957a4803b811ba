"""The columns that say how labelled nodes or graphs are split: parts, groups and times."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import torch

from graphbench.data.files.ids import positions_in, texts_of
from graphbench.data.files.nodes.join import Join, join, join_nodes, require_match, with_positives
from graphbench.data.files.nodes.label_cells import Cells
from graphbench.data.files.options import ColumnKey, Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.vocabulary import is_number, named, plain
from graphbench.data.files.wording import counted, shown
from graphbench.data.network import Network
from graphbench.errors import GraphbenchError, suggest

PARTS = {
    "train": ("train", "training", "trn"),
    "validation": ("val", "valid", "validation", "dev", "development"),
    "test": ("test", "testing", "tst"),
    "none": ("", "none", "unused", "unlabelled", "unlabeled"),
}
DATED = r"\d{4}-\d\d|\d{4}/\d\d?/"  # year first, so that day and month cannot be mixed up


def part_of(cell: str) -> str | None:
    return next((part for part, words in PARTS.items() if plain(cell) in words), None)


@dataclass(eq=False)
class SplitColumns:
    """Each is looked for in the label table, the attribute table, and then the node data."""

    raw: RawGraph
    labels: RawTable | str | None
    attributes: RawTable | Sequence[str] | None
    of_graphs: Join | None  # a table of labels, matched to the member graphs
    splits: RawTable | Sequence[str] | None
    options: Options
    names: list[str] = field(default_factory=list)  # of the columns that were read
    _whole_graphs: bool = False
    _found: dict[str, np.ndarray] = field(default_factory=dict)

    @cached_property
    def of_nodes(self) -> Join | None:
        if not isinstance(table := self.labels, RawTable):
            return None
        return join_nodes(with_positives(table, self.raw.ids), self.raw, self.options)

    def columns_in(self, joined: Join) -> list[int]:
        keys: list[Any] = [self.options.groups, self.options.label_time]
        if not isinstance(self.splits, RawTable):
            keys += self.splits or ()
        elif self.splits.origin == joined.table.origin:
            keys += [column + 1 for column in _part_columns(joined)]
        found = (_column(joined.table, key) for key in keys if key is not None)
        return [column for column in found if column is not None]

    def read(self) -> None:
        """After the labels, since these belong to the graphs if the labels do."""
        raw, options = self.raw, self.options
        self._whole_graphs = self.labels is None and bool(raw.graph_labels or raw.own_graph_labels)
        if isinstance(self.splits, RawTable):
            self._set_splits(self._table_parts(self.splits))
        elif self.splits:
            self._set_splits([self._cells("splits", name) for name in self.splits])
        if options.groups is not None:
            cells = self._cells("groups", options.groups)
            groups = pd.factorize(pd.Series(cells.names).replace("", None))[0][cells.codes]
            count = groups.max() + 1
            raw.remarks.append(f"{counted(count, 'group')} from {shown(options.groups)}")
            self._found["groups"] = np.where(groups < 0, count + (groups < 0).cumsum() - 1, groups)
        if options.label_time is not None:
            self._found["times"] = _times(self._cells("label_time", options.label_time))
            raw.remarks.append(f"the labels' times from {shown(options.label_time)}")

    def added_to(self, network: Network) -> Network:
        level, order = "graph", np.arange(network.graph.num_members)
        if self._found and not self._whole_graphs:
            level, order = "node", positions_in(self.raw.ids, pa.array(network.graph.ids))
        fields: dict[str, Any] = {
            f"{level}_{name}": torch.from_numpy(values[order])
            for name, values in self._found.items()
        }
        return replace(network, splits_named=self.splits is not None, **fields)

    def _table_parts(self, table: RawTable) -> list[Cells]:
        raw = self.raw
        if not self._whole_graphs:
            joined = join_nodes(table, raw, self.options)
        else:
            spellings = [pa.array(raw.member_names or ["0"])]
            spellings += [self.of_graphs.ids] if self.of_graphs else []
            joins = (join(table, names, self.options) for names in spellings)
            joined = max(joins, key=lambda each: each.matches)
            require_match(joined, f"a graph of {raw.origin}", raw.counted_from_zero)
        columns = _part_columns(joined) or joined.value_columns
        raw.remarks.append(f"splits from {joined.remark(columns)}")
        return [self._joined_cells(joined, column, "parts") for column in columns]

    def _set_splits(self, columns: list[Cells]) -> None:
        splits = []
        for cells in columns:
            for odd in (text for text in cells.texts if part_of(text) is None):
                raise GraphbenchError(
                    f"{cells.place_of(odd)}: {shown(odd)} is no part of a split. Write train, "
                    "validation or test, or leave the cell empty."
                )
            parts = np.array(list(map(part_of, cells.texts)))[cells.codes]
            splits.append(tuple(np.flatnonzero(parts == part) for part in list(PARTS)[:3]))
        if self._whole_graphs:
            self.raw.graph_splits = splits
        else:
            self.raw.node_splits = splits

    def _cells(self, key: str, wanted: ColumnKey) -> Cells:
        """A cell for each node, or for each graph."""
        raw, known = self.raw, list(self.raw.node_data)
        if self.of_graphs and (column := _column(self.of_graphs.table, wanted)) is not None:
            return self._joined_cells(self.of_graphs, column, "values")
        known += (self.of_graphs and self.of_graphs.table.names) or ()
        for table in (self.labels, self.attributes):
            if isinstance(table, RawTable):
                joined = (table is self.labels and self.of_nodes) or join_nodes(
                    table, raw, self.options
                )
                if (column := _column(joined.table, wanted)) is not None:
                    return self._of_items(self._joined_cells(joined, column, "values"))
                known += joined.table.names or ()
        if wanted not in raw.node_data:
            raise GraphbenchError(
                f"data.{key}: {wanted} is no {'file, ' if key == 'splits' else ''}column or node "
                f"attribute of {raw.origin}. {suggest(str(wanted), known)}"
            )
        values, origin = raw.node_values(str(wanted))
        values = values[:, 0] if getattr(values, "shape", ())[1:] == (1,) else values
        self.names.append(str(wanted))
        return self._of_items(Cells.of(texts_of(values), None, lambda _: origin))

    def _joined_cells(self, joined: Join, column: int, what: str) -> Cells:
        table = joined.table
        self.names += [table.names[column]] if table.names else []
        cells = Cells.of(table.text(column), None, table.where)
        given = np.array(list(map(bool, cells.texts)))[cells.codes]
        rows = joined.rows(cells.codes, given, what)
        codes = np.where(rows < 0, len(cells.texts), cells.codes[rows])
        used, codes = np.unique(codes, return_inverse=True)
        texts = np.array([*cells.texts, ""], object)[used].tolist()
        return replace(cells, texts=texts, codes=codes, where=lambda item: table.where(rows[item]))

    def _of_items(self, of_nodes: Cells) -> Cells:
        """A graph has the value that all its nodes have."""
        if not self._whole_graphs:
            return of_nodes
        owner = self.raw.member_of
        owner = np.zeros(len(of_nodes.codes), int) if owner is None else owner
        firsts = np.unique(owner, return_index=True)[1]
        for node in np.flatnonzero(of_nodes.codes != of_nodes.codes[firsts][owner])[:1]:
            raise GraphbenchError(
                f"{of_nodes.where(node)} differs within a graph, and it is whole graphs that are "
                "labelled. Give one value for each graph."
            )
        return replace(
            of_nodes, codes=of_nodes.codes[firsts], where=lambda g: of_nodes.where(firsts[g])
        )


def _column(table: RawTable, wanted: ColumnKey) -> int | None:
    if isinstance(wanted, int):
        return wanted - 1 if wanted <= len(table.columns) else None
    # A name that ends in = stands for values that a Python caller gave.
    found = [] if wanted.endswith("=") else named(table.names or [], {plain(wanted)})
    return found[0] if found else None


def _part_columns(joined: Join) -> list[int]:
    """The table may hold other things too, such as the labels."""
    return [
        column
        for column in joined.value_columns
        if not pa.types.is_nested(joined.table.columns[column].type)
        and "train" in map(part_of, joined.table.text(column).unique()[:20].to_pylist())
    ]


def _times(cells: Cells) -> np.ndarray:
    """Numbers as they are, and dates as seconds."""
    texts = pd.Series(cells.texts)
    if all(is_number(text) for text in cells.texts if text):
        times = pd.to_numeric(texts.str.replace(",", "."), errors="coerce")
    else:
        dates = texts.where(texts.str.match(DATED))
        dates = pd.to_datetime(dates, errors="coerce", utc=True, format="ISO8601")
        times = (dates - pd.Timestamp(0, tz="UTC")).dt.total_seconds()
    for odd in texts[times.isna() & (texts != "")][:1]:
        raise GraphbenchError(
            f"{cells.place_of(odd)}: {shown(odd)} is no time. data.label_time takes numbers, or "
            "dates such as 2024-03-31."
        )
    return times.to_numpy(float)[cells.codes]
