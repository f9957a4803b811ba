"""`graphbench reproduce`"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from graphbench.cli.command import Command, Ended
from graphbench.config.settings import Settings, Spec
from graphbench.errors import GraphbenchError
from graphbench.experiment.tables.base import PaperTable, load_table
from graphbench.experiment.tables.cost import core_minutes
from graphbench.experiment.tables.request import Axis, Budget, Request
from graphbench.locations import option_files
from graphbench.report.paper_table import cells_frame, paper_table, plot_cells
from graphbench.report.table import Table, save_csv, save_tables

Picks = str | int | list[str | int] | None


class Reproduce(Command):
    def __init__(
        self,
        *,
        table: str | None,
        quick: bool,
        full: bool,
        rows: Picks,
        columns: Picks,
        add: dict[str, dict[str, Any]] | None,
        part: list[str] | None = None,
    ) -> None:
        """`part` holds the overrides of one of the table's jobs."""
        if quick and full:
            raise GraphbenchError("quick=true and full=true are two budgets. Leave out one.")
        self.name, self.part, self.added = table, part or [], add or {}
        self.budget: Budget = "quick" if quick else "full" if full else "default"
        given: dict[Axis, Picks] = {"rows": rows, "columns": columns}
        self.picks = {
            axis: [str(each) for each in (picks if isinstance(picks, list) else [picks])]
            for axis, picks in given.items()
            if picks is not None
        }
        if table is None and (full or self.picks or self.added):
            raise GraphbenchError("name a table with table=. `graphbench reproduce` lists them.")
        self.writes = ("table.csv", "table.md", "table.tex", "table.png") if table else ()

    def parts(self, settings: Settings) -> dict[str, Spec]:
        if self.name is None:
            return {}
        table, request = self._open(settings)
        if self.budget == "full" and table.full is None:
            raise GraphbenchError(
                f"full=true: no paper sets a budget for {self.name}. Leave it out."
            )
        if not (parts := table.parts(request)):
            raise GraphbenchError(
                "none of these cells has a run: they have no data, or are not in the quick version."
            )
        table.require_known_keys(request)
        # A job does not know which others were picked, so a wider run may use the same folder.
        alone = dict.fromkeys(("rows", "columns", "add"))
        return {part.label: alone | {"part": list(part.overrides)} for part in parts}

    def estimate(self, settings: Settings, left: Sequence[str]) -> str:
        minutes = core_minutes(*self._open(settings))
        hours = [minutes[label] / 60 for label in left]
        return (
            f"Core-hours left: about {_rounded(sum(hours))}, and {_rounded(max(hours))} for the "
            "longest job. These are scaled from times on an AMD EPYC."
        )

    def check(self, settings: Settings) -> dict[str, str]:
        if settings.tune:
            raise GraphbenchError(
                "tune: a table tunes every setting that has several values. Leave it out."
            )
        if self.name is None:
            return {}
        table, part = self._part(settings)
        return table.check_part(part)

    def execute(self, settings: Settings, folder: Path) -> None:
        if self.name is None:
            print(_listing(settings).text())
        else:
            table, part = self._part(settings)
            table.run_part(part, folder)

    def is_stored(self, settings: Settings) -> bool:
        if self.name is None:
            return False
        table, part = self._part(settings)
        return table.is_stored(part)

    def finish(self, jobs: Sequence[Ended], out: Path) -> None:
        table, request = self._open(jobs[0].settings)
        folders = {tuple(job.settings.command["part"]): job.folder for job in jobs if job.done}
        cells = [
            replace(cell, budget=" ".join([self.budget, *request.changes])) if cell.ours else cell
            for cell in table.cells(request, folders, out)
        ]
        title, notes = table.title, [f"Published: {table.source}", *table.notes]
        if self.budget in table.budgets:
            notes.append(f"The {self.budget} budget: {table.budgets[self.budget]}")
        if self.budget == "quick":
            title += " (QUICK VERSION)"
            notes.append(f"Quick version, not comparable with the paper: {' '.join(table.quick)}")
        if request.changes:
            notes.append(f"Changed from the table's own settings: {' '.join(request.changes)}")
        for name, given in self.added.items():
            notes.append(f"{name} is your own: {' '.join(f'{k}={v}' for k, v in given.items())}")
        shown = paper_table(title, cells, notes)
        save_csv(cells_frame(cells).assign(table=self.name), out / "table.csv")
        save_tables([shown], out)
        if any(cell.ours for cell in cells):
            plot_cells(title, cells, out / "table.png")
        print(shown.text())

    def _open(self, settings: Settings) -> tuple[PaperTable, Request]:
        table = load_table(str(self.name), settings.config_dirs)
        return table, Request(settings, self.budget, self.picks, self.added)

    def _part(self, settings: Settings) -> tuple[PaperTable, Settings]:
        table, request = self._open(settings)
        return table, request.compose(self.part)[0]


def _rounded(number: float) -> str:
    return f"{float(f'{number:.2g}'):,g}"


def _listing(settings: Settings) -> Table:
    rows = []
    for name in option_files("tables", settings.config_dirs):
        table = load_table(name, settings.config_dirs)
        rows.append([name, table.title, f"{table.minutes:g}"])
    notes = [
        "Times are for two cores and an empty store. quick=true takes a minute or two.",
        "full=true runs a paper's own budget; add dry_run=true to see its core-hours first.",
    ]
    return Table("graphbench reproduce table=NAME", ["table", "", "minutes"], rows, 2, notes=notes)
