"""Our numbers beside a paper's."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from graphbench.report.statistics import Summary
from graphbench.report.table import Table


@dataclass(frozen=True)
class Cell:
    row: str
    column: str
    ours: Summary | None
    paper: float | None = None
    percent: bool = True
    absent: str = "missing"  # why there is no number of ours; empty in another system's column
    budget: str = ""  # quick, default or full, and then the settings that the user changed
    mark: str = ""  # shown after the numbers

    def text(self, value: float, std: float | None) -> str:
        numbers = (value,) if std is None else (value, std)
        return " ± ".join(f"{100 * n:.1f}" if self.percent else f"{n:.3f}" for n in numbers)


def cells_frame(cells: Sequence[Cell]) -> pd.DataFrame:
    """table.csv, with scores as fractions."""
    rows = [
        (
            c.row,
            c.column,
            *((c.ours.mean, c.ours.std, c.ours.n) if c.ours else (None, None, 0)),
            c.paper,
            c.budget,
            c.percent,
        )
        for c in cells
    ]
    names = ["row", "column", "ours", "std", "n", "paper", "budget", "percent"]
    return pd.DataFrame(rows, columns=names)


def paper_table(title: str, cells: Sequence[Cell], notes: list[str]) -> Table:
    columns = list(dict.fromkeys(cell.column for cell in cells))
    grid: dict[str, dict[str, str]] = {}
    for cell in cells:
        ours = cell.text(cell.ours.mean, cell.ours.std) if cell.ours else cell.absent
        paper = "" if cell.paper is None else f" ({cell.text(cell.paper, None)})"
        grid.setdefault(cell.row, {})[cell.column] = f"{ours}{paper} {cell.mark}".strip()
    counts = sorted({cell.ours.n for cell in cells if cell.ours})
    over = f"{counts[0]} values" if len(counts) == 1 else "n values (see table.csv)"
    has_paper = any(cell.paper is not None for cell in cells)
    published = "; the published one in brackets" if has_paper else ""
    summary = "from one run" if counts == [1] else f"as mean ± standard deviation of {over}"
    legend = f"Ours {summary}{published}."
    rows = [[row, *(texts.get(column, "-") for column in columns)] for row, texts in grid.items()]
    return Table(title, ["", *columns], rows, notes=[legend, *notes])


def plot_cells(title: str, cells: Sequence[Cell], path: Path) -> None:
    from graphbench.report.figures import COLOURS, figure

    rows = list(dict.fromkeys(cell.row for cell in cells))
    columns = list(dict.fromkeys(cell.column for cell in cells if cell.ours))
    across = min(len(columns), 5)
    down = -(-len(columns) // across)
    with figure(path, 2.5 + 2.3 * max(across, 2), 1 + down * (0.7 + 0.28 * len(rows))) as canvas:
        panels = canvas.subplots(down, across, sharey=True, squeeze=False).flatten()
        for panel, column in zip(panels, columns, strict=False):
            for cell in (each for each in cells if each.column == column):
                scale, height = 100 if cell.percent else 1, rows.index(cell.row)
                if cell.ours:
                    spread = scale * (cell.ours.std or 0)
                    panel.errorbar(
                        scale * cell.ours.mean, height, xerr=spread, fmt="o", color=COLOURS[0]
                    )
                if cell.paper is not None:
                    panel.plot(scale * cell.paper, height, "D", color=COLOURS[1], markersize=5)
            panel.set_title(column, fontsize=9)
            panel.grid()
        for panel in panels[len(columns) :]:
            panel.set_visible(False)
        panels[0].set_yticks(np.arange(len(rows)), rows)
        panels[0].set_ylim(len(rows) - 0.5, -0.5)
        panels[0].plot([], [], "o-", color=COLOURS[0], label="ours ± standard deviation")
        if any(cell.paper is not None and cell.absent for cell in cells):
            panels[0].plot([], [], "D", color=COLOURS[1], label="published")
        others = [cell for cell in cells if not cell.absent and cell.paper is not None]
        for name, colour in zip(dict.fromkeys(c.column for c in others), COLOURS[1:], strict=False):
            points = [(100 * (c.paper or 0), rows.index(c.row)) for c in others if c.column == name]
            panels[0].plot(*zip(*points, strict=True), "D", color=colour, markersize=4, label=name)
        canvas.suptitle(title, fontsize=10)
        canvas.legend(loc="outside lower center", ncols=4)
