"""`graphbench reproduce`"""

from collections.abc import Sequence
from pathlib import Path

from graphbench.cli.command import Command, Ended
from graphbench.config.settings import Settings
from graphbench.errors import GraphbenchError
from graphbench.experiment.tables.base import PaperTable, Request, load_table
from graphbench.files import write_text
from graphbench.locations import option_files
from graphbench.report.paper_table import cells_frame, paper_table, plot_cells
from graphbench.report.table import Table, save_csv, save_tables

LABEL = "part.txt"


class Reproduce(Command):
    def __init__(self, *, table: str | None, quick: bool, part: int | None = None) -> None:
        self.name, self.quick, self.part = table, quick, part
        self.writes = ("table.csv", "table.md", "table.tex", "table.png") if table else ()

    def parts(self, settings: Settings) -> list[str]:
        if self.name is None:
            return []
        table, request = self._open(settings)
        table.require_known_keys(request)
        return list(table.parts(request))

    def check(self, settings: Settings) -> dict[str, str]:
        if settings.tune:
            raise GraphbenchError("tune: a table runs its own settings. Leave it out.")
        if self.name is not None:
            table, _, part = self._part(settings)
            table.check_part(part)
        return {}

    def execute(self, settings: Settings, folder: Path) -> None:
        if self.name is None:
            tables = {
                name: load_table(name, settings.config_dirs)
                for name in option_files("tables", settings.config_dirs)
            }
            rows = [[name, table.title, f"{table.minutes:g}"] for name, table in tables.items()]
            note = "Times are for two cores and an empty store. quick=true takes a minute or two."
            print(
                Table(
                    "graphbench reproduce table=NAME",
                    ["table", "", "minutes"],
                    rows,
                    2,
                    notes=[note],
                ).text()
            )
            return
        table, label, part = self._part(settings)
        table.run_part(part, folder)
        write_text(folder / LABEL, label)

    def is_stored(self, settings: Settings) -> bool:
        if self.name is None:
            return False
        table, _, part = self._part(settings)
        return table.is_stored(part)

    def finish(self, jobs: Sequence[Ended], out: Path) -> None:
        table, request = self._open(jobs[0].settings)
        folders = [job.folder for job in jobs if job.done]
        by_label = {(folder / LABEL).read_text(encoding="utf-8"): folder for folder in folders}
        cells = table.cells(request, by_label, out)
        title, notes = table.title, [f"Published: {table.source}", *table.notes]
        if self.quick:
            title += " (QUICK VERSION)"
            notes.append(f"Quick version, not comparable with the paper: {' '.join(table.quick)}")
        if request.changes:
            notes.append(f"Changed from the table's own settings: {' '.join(request.changes)}")
        shown = paper_table(title, cells, notes)
        save_csv(cells_frame(cells), out / "table.csv")
        save_tables([shown], out)
        if any(cell.ours for cell in cells):
            plot_cells(title, cells, out / "table.png")
        print(shown.text())

    def _open(self, settings: Settings) -> tuple[PaperTable, Request]:
        return load_table(str(self.name), settings.config_dirs), Request(settings, self.quick)

    def _part(self, settings: Settings) -> tuple[PaperTable, str, Settings]:
        table, request = self._open(settings)
        label, overrides = list(table.parts(request).items())[self.part or 0]
        return table, label, table.settings_of(request, overrides)
