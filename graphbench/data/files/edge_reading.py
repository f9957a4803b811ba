"""A raw graph's direction, values and times, as the keys ask or as its rows suggest."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from graphbench.data.files.direction import Reciprocity, listed_direction, mirror_shares
from graphbench.data.files.edge_columns import Values, likely_values, named_values
from graphbench.data.files.edge_times import Times, is_time, read_times
from graphbench.data.files.options import ColumnKey, Options
from graphbench.data.files.vocabulary import TIMES, names_a_direction, plain
from graphbench.data.files.wording import counted, listed, shown
from graphbench.errors import GraphbenchError, suggest
from graphbench.graph.edge_list import EdgeList

if TYPE_CHECKING:
    from graphbench.data.files.raw_graph import RawGraph


class MissingEdgeColumn(GraphbenchError):
    """Which a graph that is only pre-trained on may do without."""


@dataclass(frozen=True)
class Reading:
    edges: EdgeList | None  # None where the simple undirected graph says it all
    remarks: list[str]


def read_edges(raw: "RawGraph", ends: np.ndarray, pairs: int, options: Options) -> Reading:
    """`ends` are its rows in the final numbering, which join so many distinct pairs of nodes."""
    time, proper = _time(raw, options), ends[0] != ends[1]
    values, used = _values(raw, ends, time, options)
    edges = EdgeList(
        ends,
        values=pd.DataFrame(values, copy=False),
        times=None if time is None else time.values,
        split_by_time=options.time is not None,
    )
    if not proper.all():
        edges = edges[proper]
    reciprocity = Reciprocity.of(edges.ends, pairs)
    directed, reason = _direction(raw, edges.ends, reciprocity, options)
    remarks = [f"{'directed' if directed else 'undirected'}, since {reason}"]
    if used:
        remarks.append(f"edge values {listed(used)}")
    if time:
        remarks.append(f"time {shown(time.name)}")
    if ignored := [name for name in raw.edge_columns if name not in (*used, time and time.name)]:
        remarks.append(f"ignored the edges' {listed(ignored)}")

    distinct = pairs
    if directed:
        edges = replace(edges, directed=True)
        if raw.undirected is not None:
            edges = edges.with_reverses(raw.undirected[proper])
    elif reciprocity.both_ways and (raw.mirrored or reciprocity.is_mirrored):
        distinct += reciprocity.both_ways
        if values or time or len(edges) > distinct:
            edges = replace(edges, shares=mirror_shares(edges.ends))
    has_more = directed or values or time or len(edges) > distinct
    return Reading(edges if has_more else None, remarks)


def cut_off(raw: "RawGraph", options: Options) -> None:
    """Drops the rows after data.cutoff, those with no time, and the nodes that only they name."""
    if options.cutoff is None:
        return
    if (time := _time(raw, options)) is None:
        raise GraphbenchError(
            f"data.cutoff: {raw.origin} has no column that looks like a time. "
            "Name it with data.time."
        )
    kept = time.values <= time.at(options.cutoff)
    if not kept.any():
        raise GraphbenchError(
            f"data.cutoff={options.cutoff} is before every {shown(time.name)} of {raw.origin}. "
            "Give a later one."
        )
    if kept.all():
        return
    later = np.zeros(len(raw.ids), bool)
    later[raw.ends[:, ~kept]] = True
    raw.keep_rows(kept)
    later[raw.ends] = False
    remark = f"left out {counted(int((~kept).sum()), 'row')} not dated up to {options.cutoff}"
    if later.any() and not raw.lists_nodes:
        raw.ids = raw.ids.filter(~later)
        raw.ends = (np.cumsum(~later, dtype=np.int32) - 1)[raw.ends]
        remark += f", and {counted(int(later.sum()), 'node')} that only those name"
    raw.remarks.append(remark)


def _direction(
    raw: "RawGraph", ends: np.ndarray, pairs: Reciprocity, options: Options
) -> tuple[bool, str]:
    if options.directed is not None:
        return options.directed, f"data.directed={str(options.directed).lower()}"
    if raw.directed is not None:
        return raw.directed, "its format says so"
    if raw.end_names and names_a_direction(*raw.end_names):
        return True, f"its columns are {listed(raw.end_names)}"

    def orders() -> Iterator[np.ndarray]:
        yield np.arange(len(raw.ids))
        yield raw.order
        yield np.asarray(pc.rank(raw.ids.take(raw.order)))

    return listed_direction(ends, pairs, raw.oriented, orders())


def _time(raw: "RawGraph", options: Options) -> Times | None:
    columns = raw.edge_columns
    if options.time is not None:
        name = _find(raw, "data.time", options.time)
        return read_times(raw.origin, name, columns[name])
    asked = [_find(raw, "data.edge_values", key) for key in options.edge_values or ()]
    for name in sorted(columns, key=lambda name: plain(name) not in TIMES):
        if name not in asked and is_time(name, columns[name]):
            try:
                return read_times(raw.origin, name, columns[name])
            except GraphbenchError:  # it is then named among the ignored columns
                if options.cutoff is not None:
                    raise
    return None


def _values(
    raw: "RawGraph", ends: np.ndarray, time: Times | None, options: Options
) -> tuple[Values, list[str]]:
    """The values in order of name, and the columns that they came from."""
    columns = raw.edge_columns
    if options.edge_values is not None:
        names = [_find(raw, "data.edge_values", key) for key in options.edge_values]
        found = {name: named_values(raw.origin, name, columns[name]) for name in names}
    else:
        found = {
            name: likely_values(name, cells, ends)
            for name, cells in columns.items()
            if not (time and name == time.name) and not is_time(name, cells)
        }
    values = {key: cells for name in sorted(found) for key, cells in found[name].items()}
    return values, [name for name in found if found[name]]


def _find(raw: "RawGraph", key: str, wanted: ColumnKey) -> str:
    titles = raw.column_titles
    if isinstance(wanted, int):
        wanted = titles[wanted - 1] if wanted <= len(titles) else f"column {wanted}"
    for spelling in (str, plain):
        for name in raw.edge_columns:
            if spelling(name) == spelling(wanted):
                return name
    raise MissingEdgeColumn(
        f"{key}: the edges of {raw.origin} have no column {shown(wanted)} beside their ends. "
        + (suggest(wanted, raw.edge_columns) if raw.edge_columns else "Leave the key out.")
    )
