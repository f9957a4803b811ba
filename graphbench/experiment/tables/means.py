"""A grid with further rows that average some of its own."""

from dataclasses import dataclass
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

    def cells(self, request: Request, folders: Folders, out: Path) -> list[Cell]:
        cells, means = super().cells(request, folders, out), []
        for row, prefix in self.means.items():
            count = sum(name.startswith(prefix) for name in self.rows)
            for column in dict.fromkeys(cell.column for cell in cells):
                own = [c for c in cells if c.row.startswith(prefix) and c.column == column]
                values = [cell.ours.mean for cell in own if cell.ours]
                if len(values) == count:
                    means.append(self.cell(row, column, Summary(fmean(values), None, count)))
        return cells + means
