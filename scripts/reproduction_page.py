"""Writes docs/reproduction.md from docs/results.csv and the findings in conf/tables.

Usage: python scripts/reproduction_page.py [FOLDER ...]

The finished cells of every `graphbench reproduce` run under the folders are first added to
docs/results.csv. Nothing is run.
"""

import shutil
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from graphbench.config.compose import Composer
from graphbench.experiment.tables.base import PaperTable, load_table
from graphbench.experiment.tables.grid import Grid
from graphbench.experiment.tables.request import Request
from graphbench.report.paper_table import Cell, paper_table
from graphbench.report.statistics import Summary
from graphbench.report.table import Table

DOCS = Path(__file__).parent.parent / "docs"
PAPERS = {
    "egi-airport": "EGI",
    "egi-synthetic": "EGI",
    "egi-gene": "EGI",
    "egi-yago": "EGI",
    "gin": "GIN",
    "idgnn-properties": "ID-GNN",
    "idgnn-real": "ID-GNN",
    "ddgk-classification": "DDGK",
    "ddgk-clustering": "DDGK",
    "ddgk-attention": "DDGK",
    "citation": "GraphMAE",
    "recipe": "ours",
}
FIGURES = {
    "ddgk-attention": "attention.png",
    "ddgk-clustering": "typical-members.png",
    "egi-gene": "cancer.png",
}
PLACE = ["table", "row", "column"]
COLUMNS = [*PLACE, "budget", "ours", "std", "n", "percent", "earlier"]
USAGE = """## Running a table

```console
graphbench reproduce                                    # lists the tables
graphbench reproduce table=gin                          # the default budget, in minutes
graphbench reproduce table=gin full=true dry_run=true   # the core-hours of the paper's budget
graphbench reproduce table=gin full=true hydra/launcher=slurm
graphbench reproduce table=gin full=true rows=[mutag,ptc] columns=[gin-0*] encoder.width=32
graphbench reproduce table=egi-airport "add={Mine: {pretrain: dgi, encoder.width: 64}}"
```

- A table's *budget* is its training steps, seeds and grid of settings. The default one fits a
  laptop, and `full=true` is the paper's own. Each run is a job, so any
  [launcher](sweeps.md#launchers) can spread them, and the same command goes on from the jobs that
  have finished.
- Where there is a grid, a column chooses on validation data within each split, as
  [`tune=`](sweeps.md#choosing-settings) does. A column that names a paper's protocol chooses as
  that paper did.
- `rows=` and `columns=` pick cells. Case and punctuation do not matter, and `*` stands for any
  text.
- Any other setting that you type applies to every run. One value replaces a grid, and several
  values make one.
- `add=` gives the table your own method, which may be a [plug-in](extending.md). It starts from the
  settings of one of the table's methods, and `like: NAME` among its settings picks which.

`table.csv` records each cell's budget. `python scripts/reproduction_page.py FOLDER` adds the cells
under a folder to [results.csv](results.csv) and writes this page, which shows each cell at the
largest budget that it has had. A published figure is shown only where we could check it against its
source.
"""


def gather(folders: Sequence[str], docs: Path) -> pd.DataFrame:
    """A later result replaces an earlier one of the same cell and budget."""
    frames = [pd.read_csv(docs / "results.csv")]
    paths = [path for folder in folders for path in Path(folder).rglob("table.csv")]
    for path in sorted(paths, key=lambda path: path.stat().st_mtime):
        frame = pd.DataFrame({"percent": True, **pd.read_csv(path)})
        if "budget" not in frame:
            sys.exit(f"{path} does not say which budget it had. Run its table again.")
        frame = frame.dropna(subset="ours")
        frame = frame[frame.table.isin(PAPERS) & ~frame.budget.astype(str).str.startswith("quick")]
        frames.append(frame.assign(earlier=False)[COLUMNS])
        for name in FIGURES.keys() & set(frame.table):
            if (figure := path.parent / FIGURES[name]).exists():
                shutil.copy(figure, docs / "figures" / f"{name}.png")
    results = pd.concat(frames).groupby([*PLACE, "budget"], sort=False).last(skipna=False)
    results.round(5).to_csv(docs / "results.csv", lineterminator="\n")
    return results.reset_index()


def shown_cells(table: PaperTable, results: pd.DataFrame) -> list[Cell]:
    """The full budget comes first, then today's code, then the fewest changes."""
    empty = table.cells(Request(Composer().settings([])), {}, Path())
    blank = {
        (c.row, c.column): c if c.absent == "no data" else replace(c, absent="not run")
        for c in empty
    }
    found = {}
    for (row, column), rivals in results.groupby(["row", "column"], sort=False):
        best = max(
            rivals.itertuples(),
            key=lambda r: (r.budget.startswith("full"), not r.earlier, -r.budget.count("="), r.n),
        )
        ours = Summary(best.ours, None if pd.isna(best.std) else best.std, best.n)
        cell = table.cell(row, column, ours, best.percent)
        found[row, column] = replace(cell, budget=best.budget, mark="†" * best.earlier)
    if isinstance(table, Grid):
        return [found.get(place, cell) for place, cell in blank.items()]
    return [*found.values(), *(cell for place, cell in blank.items() if place not in found)]


def section(name: str, table: PaperTable, cells: list[Cell]) -> str:
    marks: dict[str, str] = {}
    notes = []
    for budget in sorted(
        {cell.budget for cell in cells if cell.ours}, key=lambda b: (b[0], len(b), b)
    ):
        kind, _, changes = budget.partition(" ")
        letter = kind[0].upper()
        if letter not in marks.values():
            marks[kind] = letter
            notes.append(f"{letter} is the {kind} budget: {table.budgets.get(kind, 'as above.')}")
        if changes:
            marks[budget] = f"{letter}{sum(mark[0] == letter for mark in marks.values())}"
            notes.append(f"{marks[budget]} is that with {changes}.")
    if any(cell.mark for cell in cells):
        notes.append("† was measured with an earlier version of the code, and has not been rerun.")
    marked = [replace(cell, mark=marks.get(cell.budget, "") + cell.mark) for cell in cells]
    shown = paper_table(table.title, marked, [*notes, f"Published: {table.source}", *table.notes])
    parts = [f"## {name}\n", table.finding, shown.markdown().replace("table.csv", "results.csv")]
    if name in FIGURES:
        parts.append(f"![The figure of {name}](figures/{name}.png)\n")
    return "\n".join(parts)


def summary_row(name: str, table: PaperTable, cells: list[Cell]) -> list[str]:
    kinds = pd.Series([cell.budget.split()[0] for cell in cells if cell.ours]).value_counts()
    budgets = ", ".join(k if len(kinds) == 1 else f"{n} {k}" for k, n in kinds.items())
    gaps = [
        round(100 * (cell.ours.mean - cell.paper), 1)
        for cell in cells
        if cell.ours and cell.paper is not None and cell.percent
    ]
    near = f"{sum(abs(gap) <= 2 for gap in gaps)} of {len(gaps)}" if gaps else "-"
    if higher := sum(gap > 2 for gap in gaps):
        near += f", and {higher} higher"
    return [PAPERS[name], name, budgets or "not run", near, table.verdict]


def write_page(folders: Sequence[str], docs: Path = DOCS) -> None:
    results, rows, sections = gather(folders, docs), [], []
    for name in PAPERS:
        table = load_table(name, ())
        cells = shown_cells(table, results[results.table == name])
        rows.append(summary_row(name, table, cells))
        sections.append(section(name, table, cells))
    header = ["paper", "table", "budget", "cells within 2 points", "verdict"]
    opening = "# Reproduction" + Table("", header, rows, labels=len(header)).markdown()
    (docs / "reproduction.md").write_text("\n".join([opening, USAGE, *sections]), encoding="utf-8")


if __name__ == "__main__":
    write_page(sys.argv[1:])
