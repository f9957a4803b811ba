"""The usual table: a cell is a run with its row's and its column's overrides."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from typing import Any

from graphbench.config.build import checked
from graphbench.config.compose import UnknownKey
from graphbench.config.settings import Settings
from graphbench.errors import GraphbenchError, suggest, warn
from graphbench.experiment.job import Job
from graphbench.experiment.run import run
from graphbench.experiment.tables.base import PaperTable, Request
from graphbench.report import outcome
from graphbench.report.curves import best_epoch, save_curves
from graphbench.report.outcome import Outcome
from graphbench.report.paper_table import Cell
from graphbench.report.results import compare
from graphbench.report.statistics import summarise


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A row or a column, and a cell, which has its row's values wherever the row gives any."""

    overrides: list[str] = field(default_factory=list)  # may hold {name}
    name: str = ""
    target: str | None = None  # which of the run's scores; by default the first
    metric: str | None = None
    role: str | None = None  # a control, such as shallow, of a run with controls=true
    # No test set: the highest point of the validation curve averaged over the folds.
    best_epoch: bool = False
    skip: list[str] = field(default_factory=list)  # the columns that mean nothing for this row
    no_data: bool = False  # the paper's data cannot be had
    quick: bool = True  # whether it is in the quick version


@dataclass(kw_only=True)
class Grid(PaperTable):
    """A row or a column is a list of overrides, or a mapping with the keys of `Entry`."""

    rows: dict[str, list[str] | dict[str, Any]]
    columns: dict[str, list[str] | dict[str, Any]]

    def __post_init__(self) -> None:
        self._rows, self._columns = _checked("rows", self.rows), _checked("columns", self.columns)
        for row, entry in self._rows.items():
            _require_among(f"rows.{row}.skip", entry.get("skip", []), self.columns)
        _require_among("paper", self.paper, self.rows)
        for row, columns in self.paper.items():
            _require_among(f"paper.{row}", columns, self.columns)

    def layout(self, request: Request) -> Iterator[tuple[str, str, Entry]]:
        """Each cell's row, column and description."""
        for (row, across), (column, down) in product(self._rows.items(), self._columns.items()):
            cell = Entry(**down | across)
            both = [*down.get("overrides", []), *across.get("overrides", [])]
            is_quick = across.get("quick", True) and down.get("quick", True)
            if column not in cell.skip and (is_quick or not request.quick):
                overrides = [each.replace("{name}", cell.name) for each in both]
                yield row, column, replace(cell, overrides=overrides)

    def parts(self, request: Request) -> dict[str, list[str]]:
        runs = [cell.overrides for *_, cell in self.layout(request) if not cell.no_data]
        return {" ".join(overrides): overrides for overrides in runs}

    def compose(self, request: Request, own: Sequence[str]) -> tuple[Settings, list[UnknownKey]]:
        return super().compose(request, ["controls=false", *own])

    def run_part(self, settings: Settings, folder: Path) -> None:
        result, curves = run(Job.of(settings))
        save_curves(curves, folder)
        result.save(folder)

    def cells(self, request: Request, folders: Mapping[str, Path], out: Path) -> list[Cell]:
        return [
            replace(self.cell(row, column, None), absent="no data")
            if entry.no_data
            else self.read_cell(row, column, entry, folders.get(" ".join(entry.overrides)))
            for row, column, entry in self.layout(request)
        ]

    def read_cell(self, row: str, column: str, entry: Entry, folder: Path | None) -> Cell:
        if folder is None:
            return self.cell(row, column, None)
        if entry.best_epoch:
            return self.cell(row, column, summarise(best_epoch(folder)))
        found = compare([Outcome.load(folder / outcome.FILE_NAME)])
        for each in found:
            if entry.target in (None, each.settings["target"]) and entry.metric in (
                None,
                each.metric,
            ):
                if entry.role is not None:
                    _require_among(f"{row}, {column}: role", [entry.role], each.others)
                return self.cell(row, column, summarise(each.samples(entry.role)))
        offered = dict.fromkeys(f"{each.metric} on {each.settings['target']}" for each in found)
        warn(
            f"{row}, {column}: its run has no {entry.metric or 'score'} on "
            f"{entry.target or 'any target'}, only {', '.join(offered)}."
        )
        return self.cell(row, column, None)


def _checked(axis: str, entries: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    full = {k: v if isinstance(v, dict) else {"overrides": v} for k, v in entries.items()}
    return {name: checked(f"{axis}.{name}", entry, Entry) for name, entry in full.items()}


def _require_among(key: str, names: Iterable[str], known: Mapping[str, Any]) -> None:
    for name in names:
        if name not in known:
            raise GraphbenchError(f"{key}: the table has no {name}. {suggest(name, known)}")
