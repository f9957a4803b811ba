"""The usual table: a cell is a run with its row's and its column's overrides."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from graphbench.config.compose import as_override
from graphbench.config.settings import Settings, flatten, key_of
from graphbench.errors import GraphbenchError, suggest, warn
from graphbench.experiment.job import Job
from graphbench.experiment.run import run
from graphbench.experiment.tables.base import Folders, PaperTable, Part, Run, entries
from graphbench.experiment.tables.request import Axis, Request
from graphbench.experiment.tuning import CANDIDATE_FILE, check_tuning, tuned
from graphbench.report import outcome
from graphbench.report.curves import best_epoch, save_curves
from graphbench.report.outcome import Outcome
from graphbench.report.paper_table import Cell
from graphbench.report.results import compare
from graphbench.report.statistics import summarise

AXES: tuple[Axis, Axis] = ("rows", "columns")


@dataclass(frozen=True, kw_only=True)
class Entry(Run):
    """A row or a column, and a cell, which has its row's values wherever the row gives any.

    A cell has the overrides of both, which may hold {name}, and the product of their costs. An
    override with several values, such as encoder.width=16,32, spans a grid. The cell then chooses
    on validation data within each split, as tune= does.
    """

    name: str = ""
    target: str | None = None  # which of the run's scores; by default the first
    metric: str | None = None
    role: str | None = None  # a control, such as shallow, of a run with controls=true
    # No test set: the highest point of the validation curve averaged over the folds, and
    # the best of a grid by that.
    best_epoch: bool = False
    skip: list[str] = field(default_factory=list)  # the columns that mean nothing for this row
    no_data: bool = False  # the paper's data cannot be had
    quick: bool = True  # whether it is in the quick version
    last: list[str] = field(default_factory=list)  # overrides that win over any budget's


@dataclass(kw_only=True)
class Grid(PaperTable):
    """A row or a column is a list of overrides, or a mapping with the keys of `Entry`."""

    rows: dict[str, list[str] | dict[str, Any]]
    columns: dict[str, list[str] | dict[str, Any]]
    methods: Axis = "rows"  # which of the two a user's own method joins
    like: str | None = None  # the method whose settings it starts from

    def __post_init__(self) -> None:
        self._axes = {axis: entries(axis, getattr(self, axis), Entry) for axis in AXES}
        for row, entry in self._axes["rows"].items():
            _require_among(f"rows.{row}.skip", entry.get("skip", []), self.columns)
        _require_among("like", filter(None, [self.like]), self._axes[self.methods])
        _require_among("paper", self.paper, self.rows)
        for row, columns in self.paper.items():
            _require_among(f"paper.{row}", columns, self.columns)

    def layout(self, request: Request) -> Iterator[tuple[str, str, Entry]]:
        """Each cell's row, column and description."""
        rows, columns = (self._axis(request, axis).items() for axis in AXES)
        for (row, across), (column, down) in product(rows, columns):
            cell = Entry(**down | across)
            overrides, full = (
                [each.replace("{name}", cell.name) for e in (down, across) for each in e.get(k, [])]
                for k in ("overrides", "full")
            )
            costs = [each["cost"] for each in (down, across) if each.get("cost")]
            cost = prod(costs) if costs else self.cost
            is_quick = across.get("quick", True) and down.get("quick", True)
            if column not in cell.skip and (is_quick or request.budget != "quick"):
                yield row, column, replace(cell, overrides=overrides, full=full, cost=cost)

    def _axis(self, request: Request, axis: Axis) -> dict[str, dict[str, Any]]:
        known = dict(self._axes[axis])
        for name, given in request.added.items() if axis == self.methods else ():
            if name in known:
                raise GraphbenchError(f"add: the table has a {name} already. Choose another name.")
            own = dict(flatten(given))
            like = own.pop("like", self.like)
            start = {}
            if like is not None:
                start = known[replace(request, picks={axis: [str(like)]}).picked(axis, known)[0]]
            overrides = [as_override(key, value) for key, value in own.items()]
            known[name] = start | {"quick": True, "last": overrides}
        return {name: known[name] for name in request.picked(axis, known)}

    def _grids(self, request: Request) -> Iterator[tuple[str, str, Entry, list[Part]]]:
        """Each cell with its runs, one for each point of its grid."""

        def asked(cell: Entry) -> list[str]:
            shared = self.overrides(request, cell.overrides, cell.full)
            return ["controls=false", *shared, *cell.last]

        # A cell without a test set shares the runs of a clean one, whichever of them were picked.
        whole = self.layout(replace(request, picks={}))
        clean = [asked(cell) for *_, cell in whole if not cell.best_epoch]
        for row, column, cell in self.layout(request):
            points, parts = [] if cell.no_data else request.grid(asked(cell)), []
            swept = list(dict.fromkeys(key_of(o) for p in points for o in p if o not in points[0]))
            tune = [as_override("tune", swept)] if swept and asked(cell) in clean else []
            for point in points:
                label = ", ".join([row, column, *(o for o in point if key_of(o) in swept)])
                parts.append(Part(label, (*point, *tune), (*cell.overrides, *cell.last), cell.cost))
            yield row, column, cell, parts

    def parts(self, request: Request) -> list[Part]:
        distinct: dict[tuple[str, ...], Part] = {}
        for *_, parts in self._grids(request):
            for part in parts:
                distinct.setdefault(part.overrides, part)
        return list(distinct.values())

    def require_known_keys(self, request: Request) -> None:
        super().require_known_keys(request)
        for *_, parts in self._grids(request):
            jobs = [request.compose(part.overrides)[0] for part in parts]
            # A grid's key may be one that this cell's options lack.
            if jobs and jobs[0].tune and set(jobs[0].tuned_keys) <= set(jobs[0].typed):
                check_tuning(jobs)

    def run_part(self, settings: Settings, folder: Path) -> None:
        result, curves = run(Job.of(settings))
        save_curves(curves, folder)
        result.save(folder, CANDIDATE_FILE if settings.tune else outcome.FILE_NAME)

    def cells(self, request: Request, folders: Folders, out: Path) -> list[Cell]:
        cells = []
        for row, column, entry, parts in self._grids(request):
            if entry.no_data:
                cells.append(replace(self.cell(row, column, None), absent="no data"))
            elif all(part.overrides in folders for part in parts):
                own = [folders[part.overrides] for part in parts]
                cells.append(self.read_cell(row, column, entry, own))
            else:
                cells.append(self.cell(row, column, None))
        return cells

    def read_cell(self, row: str, column: str, entry: Entry, folders: list[Path]) -> Cell:
        if entry.best_epoch:
            return self.cell(row, column, summarise(max(map(best_epoch, folders), key=sum)))
        if len(folders) == 1:
            result = Outcome.load(folders[0] / outcome.FILE_NAME)
        else:
            result = tuned({f.name: Outcome.load(f / CANDIDATE_FILE) for f in folders}).outcome
        found = compare([result])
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


def _require_among(key: str, names: Iterable[str], known: Mapping[str, Any]) -> None:
    for name in names:
        if name not in known:
            raise GraphbenchError(f"{key}: the table has no {name}. {suggest(name, known)}")
