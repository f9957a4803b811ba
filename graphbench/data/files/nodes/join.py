"""Tables of labels or attributes, joined to a graph by id."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphbench.data.files import vocabulary
from graphbench.data.files.ids import SIDES, positions_in
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.vocabulary import is_number, named, plain
from graphbench.data.files.wording import counted, listed, shown
from graphbench.errors import GraphbenchError


@dataclass(frozen=True, eq=False)
class Join:
    """A table's rows matched to ids. Rows that match none are counted, and add no nodes."""

    table: RawTable
    id_column: int
    ids: pa.Array
    positions: np.ndarray  # of each row's id among the ids, or -1

    @property
    def matches(self) -> int:
        return int(np.count_nonzero(self.positions >= 0))

    @property
    def value_columns(self) -> list[int]:
        """Those beside the id, less the unnamed index that pandas and R write."""
        names, columns = self.table.names, range(len(self.table.columns))
        others = [column for column in columns if column != self.id_column]
        return [column for column in others if not names or names[column]] or others

    def rows(
        self, values: np.ndarray, usable: np.ndarray, what: str, advice: str = ""
    ) -> np.ndarray:
        """The usable row of each id, or -1. Rows for one id must have equal values."""
        rows = np.flatnonzero((self.positions >= 0) & usable)
        chosen = np.full(len(self.ids), -1)
        chosen[self.positions[rows]] = rows
        kept = chosen[self.positions[rows]]
        rows, kept = rows[rows != kept], kept[rows != kept]
        differs = (values[rows] != values[kept]).any(axis=tuple(range(1, values.ndim)))
        if differs.any():
            row = kept[differs][0]
            raise GraphbenchError(
                f"{self.table.where(row)}: {shown(self.ids[self.positions[row]].as_py())} has "
                f"other {what} in an earlier row. Keep one row for each id{advice}."
            )
        return chosen

    def remark(self, columns: list[int]) -> str:
        table = self.table
        parts = [f"{table.titles(columns)} by {table.titles([self.id_column])}", *table.remarks]
        if len(strays := np.flatnonzero(self.positions < 0)):
            examples = listed(table.text(self.id_column).take(strays[:4]).to_pylist(), 3)
            parts.append(f"ignored {counted(len(strays), 'row')} with unknown ids: {examples}")
        return f"{table.origin} ({', '.join(parts)})"


def join(table: RawTable, ids: pa.Array, options: Options) -> Join:
    if len(table.columns) < 2:
        raise GraphbenchError(
            f"{table.origin} has one column. Each row needs an id and then its values, parted "
            "by a comma, semicolon, tab, | or space."
        )
    if table.names is None:
        table = _headed(table, ids, options)
    if not len(table):
        raise GraphbenchError(f"{table.origin} is empty: it has a header but no rows.")
    column = _id_column(table, ids, options)
    by_value = options.numeric_ids is not False
    return Join(table, column, ids, positions_in(ids, table.text(column), by_value))


def with_positives(table: RawTable, ids: pa.Array) -> RawTable:
    """A lone column of ids lists known positives. A label for each node in turn is not one."""
    if len(table.columns) != 1 or not len(table):
        return table
    cells = table.text(0)
    found = positions_in(ids, cells, True) >= 0
    if found.mean() < 0.5 or len(pc.unique(cells)) < len(table) / 2:
        return table
    names = None if table.names is None else [*table.names, "label"]
    label = pa.chunked_array([pa.repeat("positive", len(table))])
    table = replace(table, columns=[*table.columns, label], names=names)
    if names is None and not found[0]:
        return replace(table.with_header(), names=[cells[0].as_py(), "label"])
    return table


def join_nodes(table: RawTable, raw: RawGraph, options: Options) -> Join:
    """By the nodes' ids, or by other names for them that match more of the rows."""
    joined = join(table, raw.ids, options)
    others = [] if raw.aliases is None else [raw.aliases]
    # A table of users names them by their own numbers, not as left/1.
    title = plain(joined.table.title(joined.id_column))
    for side, name in zip(SIDES, raw.end_names or (), strict=False):
        if plain(name) == title and pc.any(pc.starts_with(raw.ids, f"{side}/")).as_py():
            others.append(pc.replace_substring_regex(raw.ids, f"^{side}/", ""))
    for names in others:
        if joined.matches < len(joined.table):
            other = replace(join(table, names, options), ids=raw.ids)
            joined = other if other.matches > joined.matches else joined
    require_match(joined, f"a node of {raw.origin}", raw.counted_from_zero and not others)
    return joined


def require_match(joined: Join, owner: str, counted_from_zero: bool) -> None:
    table, ids = joined.table, joined.ids
    if (joined.positions < 0).all():
        raise GraphbenchError(
            f"{table.origin}: no id matches {owner}. It has "
            f"{listed(table.head(joined.id_column, 4), 3)}, and the graph has "
            f"{listed(ids[:4].to_pylist(), 3)}. Ids are compared as exact text; data.id_column "
            "picks their column."
        )
    column = [joined.id_column]
    if counted_from_zero and table.holds(str(len(ids)), column) and not table.holds("0", column):
        raise GraphbenchError(
            f"{table.origin} counts to {len(ids)}, but {owner} is numbered from 0 to "
            f"{len(ids) - 1}. Subtract 1 from the table's ids."
        )


def _headed(table: RawTable, ids: pa.Array, options: Options) -> RawTable:
    """A first row whose id is no node would be ignored anyway, so a wrong guess loses nothing."""
    first = table.row(0)
    keys = [options.id_column, options.groups, options.label_time, *options.label_columns]
    keys += options.attribute_columns or ()
    asked = {plain(key) for key in keys if isinstance(key, str)}
    column = table.find(
        "data.id_column", options.id_column if isinstance(options.id_column, int) else 1
    )
    body, others = table.with_header(), [c for c in range(len(first)) if c != column]
    known = named(first, vocabulary.IDS | vocabulary.LABELS | asked)
    fresh = [c for c in known if not body.holds(first[c], [c])]
    if positions_in(ids, pa.array([first[column]]))[0] >= 0:
        is_header = column in known and (len(known) > 1 or body.holds(first[column], [column]))
    else:
        like_data = all(is_number(first[c]) or body.holds(first[c], [c]) for c in others)
        is_header = bool(fresh) or not first[column] or not like_data
    if is_header:
        return body
    for comment in reversed(table.comments):
        if len(comment) == len(first) and named(comment, vocabulary.IDS | asked):
            return replace(table, names=comment)
    return table


def _id_column(table: RawTable, ids: pa.Array, options: Options) -> int:
    keyed = table.origin.endswith((".json", ".json.gz")) and table.names == ["node", "value"]
    if options.id_column is not None and not keyed:  # a JSON object's keys are its ids
        return table.find("data.id_column", options.id_column)
    if table.names is None:
        return 0
    likely = named(table.names, vocabulary.IDS)
    columns = likely or [
        column
        for column, cells in enumerate(table.columns)
        if column == 0 or not pa.types.is_floating(cells.type)
    ]

    def matched(column: int) -> int:
        return pc.sum(pc.is_in(ids, table.text(column))).as_py()

    # Where the column called id holds another system's ids, one such as new_id holds the graph's.
    rivals = [c for c, name in enumerate(table.names) if plain(name).endswith("id")]
    if likely and set(rivals) - set(likely):
        enough = max(2 * max(map(matched, likely)), min(len(ids), len(table)) / 2)
        columns = [column for column in rivals if matched(column) > enough] or likely
    if len(columns) == 1:
        return columns[0]
    matches = list(map(matched, columns))
    best = [column for column, count in zip(columns, matches, strict=True) if count == max(matches)]
    if len(best) > 1 and max(matches) and (likely or not table.names[best[0]]):
        cells = [table.text(column) for column in best]
        if not all(each.equals(cells[0]) for each in cells):
            raise GraphbenchError(
                f"{table.origin}: the ids could be in {table.titles(best)}. "
                "Name their column with data.id_column."
            )
        return best[-1]
    return best[0]
