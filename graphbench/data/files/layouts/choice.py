"""The one place that decides how a table holds its graph."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from graphbench.data.files.layouts import adjacency_list, edge_index, edge_table, matrix
from graphbench.data.files.layouts.fit import Fit
from graphbench.data.files.options import Format, Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.grid import CellGrid
from graphbench.errors import GraphbenchError


@dataclass(frozen=True)
class Layout:
    description: str
    fit: Callable[[CellGrid, Options], Fit]
    read: Callable[[CellGrid, Options], RawGraph]


LAYOUTS: dict[Format, Layout] = {
    "edges": Layout("one edge a row", edge_table.fit, edge_table.read),
    "triples": Layout("head, relation, tail", edge_table.fit_triples, edge_table.read),
    "matrix": Layout("a matrix", matrix.fit, matrix.read),
    "adjlist": Layout("a node, then its neighbours", adjacency_list.fit, adjacency_list.read),
    "edge_index": Layout("one edge a column", edge_index.fit, edge_index.read),
}


def from_grid(grid: CellGrid, options: Options) -> RawGraph:
    if options.format is not None:
        return LAYOUTS[options.format].read(grid, options)
    if options.ends or options.relation:
        return edge_table.read(grid, options)
    _refuse_other_formats(grid)
    fits = {name: layout.fit(grid, options) for name, layout in LAYOUTS.items()}
    strongest = max(fits.values())
    best = [name for name, fit in fits.items() if fit == strongest]
    if len(best) == 1:
        return LAYOUTS[best[0]].read(grid, options)
    choices = [f"data.format={name} ({LAYOUTS[name].description})" for name in best]
    if best[-2:] == ["triples", "adjlist"]:
        choices.append("data.format=sif (a node, a relation, then its neighbours)")
    doubt = "can be read in more than one way" if strongest else "fits no layout well"
    raise GraphbenchError(f"{grid.origin} {doubt}. Set {', '.join(choices[:-1])} or {choices[-1]}.")


def _refuse_other_formats(grid: CellGrid) -> None:
    """Files whose lines are like a table's, with one that is no edge."""
    if grid.comments and grid.comments[0].startswith("MatrixMarket"):
        raise GraphbenchError(f"{grid.origin} is a Matrix Market file. Set data.format=mtx.")
    if grid.head[0][0].lower() in ("*vertices", "*network"):
        raise GraphbenchError(f"{grid.origin} is a Pajek file. Set data.format=pajek.")
    if any(re.fullmatch(r"p (edges?|col|sp|max) \d+ \d+", " ".join(row)) for row in grid.head):
        raise GraphbenchError(
            f"{grid.origin} is a DIMACS file. Keep only its edges, and set data.ends=[2,3]."
        )
