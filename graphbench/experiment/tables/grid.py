"""The usual table: a cell is a run with its row's and its column's overrides."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from graphbench.config.settings import Settings
from graphbench.experiment.job import Job
from graphbench.experiment.run import run
from graphbench.experiment.tables.base import PaperTable, Request
from graphbench.report import outcome
from graphbench.report.curves import best_epoch, save_curves
from graphbench.report.outcome import Outcome
from graphbench.report.paper_table import Cell
from graphbench.report.results import compare
from graphbench.report.statistics import summarise


@dataclass(kw_only=True)
class Grid(PaperTable):
    """A row or a column is a list of overrides, or a mapping with any of these keys:

    overrides: may hold {name}, which the column's `name` fills in
    target, metric: which of the run's scores; by default the first
    best_epoch: no test set; the highest point of the validation curve averaged over the folds
    skip: in a row, the columns that have no meaning for it
    no_data: the paper's data cannot be had
    quick: false leaves it out of the quick version
    """

    rows: dict[str, list[str] | dict[str, Any]]
    columns: dict[str, list[str] | dict[str, Any]]

    def layout(self, request: Request) -> Iterator[tuple[str, str, dict[str, Any]]]:
        """Each cell's row, column and merged description."""

        def entries(axis: dict[str, Any]) -> dict[str, dict[str, Any]]:
            full = {k: v if isinstance(v, dict) else {"overrides": v} for k, v in axis.items()}
            return {k: v for k, v in full.items() if v.get("quick", True) or not request.quick}

        for row, across in entries(self.rows).items():
            for column, down in entries(self.columns).items():
                merged = down | across
                both = [*down.get("overrides", []), *across.get("overrides", [])]
                merged["overrides"] = [
                    each.replace("{name}", merged.get("name", "")) for each in both
                ]
                if column not in merged.get("skip", []):
                    yield row, column, merged

    def parts(self, request: Request) -> dict[str, list[str]]:
        runs = [cell["overrides"] for *_, cell in self.layout(request) if not cell.get("no_data")]
        return {" ".join(overrides): overrides for overrides in runs}

    def settings_of(self, request: Request, overrides: Sequence[str]) -> Settings:
        return super().settings_of(request, ["controls=false", *overrides])

    def run_part(self, settings: Settings, folder: Path) -> None:
        result, curves = run(Job.of(settings))
        save_curves(curves, folder)
        result.save(folder)

    def cells(self, request: Request, folders: Mapping[str, Path], out: Path) -> list[Cell]:
        return [
            replace(self.cell(row, column, None), absent="no data")
            if entry.get("no_data")
            else self.read_cell(row, column, entry, folders.get(" ".join(entry["overrides"])))
            for row, column, entry in self.layout(request)
        ]

    def read_cell(self, row: str, column: str, entry: dict[str, Any], folder: Path | None) -> Cell:
        if folder is None:
            return self.cell(row, column, None)
        if entry.get("best_epoch"):
            return self.cell(row, column, summarise(best_epoch(folder)))
        for each in compare([Outcome.load(folder / outcome.FILE_NAME)]):
            found = each.settings["target"], each.metric
            if found == (entry.get("target", found[0]), entry.get("metric", found[1])):
                return self.cell(row, column, summarise(each.samples()))
        return self.cell(row, column, None)
