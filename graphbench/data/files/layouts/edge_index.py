"""Two rows of ends, one column an edge, as PyTorch Geometric's edge_index is saved."""

import pyarrow as pa

from graphbench.data.files.layouts.ends import from_ends
from graphbench.data.files.layouts.fit import Fit
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.grid import CellGrid
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.vocabulary import counts_up, is_number, named_ends
from graphbench.errors import GraphbenchError

WIDEST_EDGE_ROW = 12  # cells; two rows that are longer than this are hardly two edges


def _rows(grid: CellGrid, options: Options) -> list[list[str]]:
    """Without the header and index that pandas writes, or the names of the rows."""
    rows = grid.head
    counting = len(rows) > 2 and counts_up([cell for cell in rows[0] if cell])
    if options.header or (options.header is None and counting):
        rows = [row[1:] for row in rows[1:]] if not rows[0][0] else rows[1:]
    if named_ends([row[0] for row in rows]):
        rows = [row[1:] for row in rows]
    return [row if row[-1:] != [""] else row[:-1] for row in rows]


def fit(grid: CellGrid, options: Options) -> Fit:
    rows = _rows(grid, options) if grid.count <= 3 else []
    if len(rows) != 2 or len(rows[0]) != len(rows[1]) or len(rows[0]) < 3:
        return Fit.NO
    cells, width = {*rows[0], *rows[1]}, len(rows[0])
    if "" in cells or len(set(map(is_number, cells))) > 1:
        return Fit.NO
    numeric = is_number(rows[0][0])
    if numeric and not all(float(cell.replace(",", ".")).is_integer() for cell in cells):
        return Fit.NO
    if width > WIDEST_EDGE_ROW:
        return Fit.CERTAIN
    # Short rows are two edges with their values, unless the cells are all the nodes from 0 on.
    nodes = numeric and {float(c.replace(",", ".")) for c in cells} == set(range(len(cells)))
    loops = any(first == second for first, second in zip(*rows, strict=True))
    return Fit.POSSIBLE if width > 4 or (nodes and not loops) else Fit.NO


def read(grid: CellGrid, options: Options) -> RawGraph:
    """Rows below the first two are values of the edges."""
    rows = _rows(grid, options)
    if len(rows) < 2 or len(set(map(len, rows))) > 1 or grid.count > len(grid.head):
        raise GraphbenchError(
            f"{grid.origin}: data.format=edge_index needs two rows of one length, with an edge in "
            "each column. Correct the file, or leave data.format out."
        )
    columns = [pa.chunked_array([row], pa.string()) for row in rows]
    table = RawTable(grid.origin, columns, remarks=(*grid.remarks, "one edge a column"))
    return from_ends(table, 0, 1, options)
