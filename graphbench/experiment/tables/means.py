"""A grid with further rows that average some of its own."""

from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

from graphbench.experiment.tables.base import Folders
from graphbench.experiment.tables.grid import Grid
from graphbench.experiment.tables.request import Request
from graphbench.report.paper_table import Cell
from graphbench.report.statistics import Summary


@dataclass(kw_only=True)
class GridWithMeans(Grid):
    means: dict[str, str]  # each such row, and what the names of its rows start with
    without: dict[str, list[str]] = field(default_factory=dict)  # the rows that a mean leaves out
    # By row, columns that hold only others' published figures, in percent.
    beside: dict[str, dict[str, float]] = field(default_factory=dict)

    def cells(self, request: Request, folders: Folders, out: Path) -> list[Cell]:
        cells, means = super().cells(request, folders, out), []
        cells += [
            Cell(row, column, None, round(figure / 100, 6), absent="")
            for row in dict.fromkeys(cell.row for cell in cells)
            for column, figure in self.beside.get(row, {}).items()
        ]
        for row, prefix in self.means.items():
            rows = {name for name in self.rows if name.startswith(prefix)} - {
                *self.without.get(row, ())
            }
            for column in dict.fromkeys(cell.column for cell in cells):
                own = [c for c in cells if c.row in rows and c.column == column]
                if len(values := [c.ours.mean for c in own if c.ours]) == len(rows):
                    means.append(self.cell(row, column, Summary(fmean(values), None, len(rows))))
                elif len(values := [c.paper for c in own if c.paper and not c.absent]) == len(rows):
                    means.append(Cell(row, column, None, round(fmean(values), 6), absent=""))
        return cells + means
