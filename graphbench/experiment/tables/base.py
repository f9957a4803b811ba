"""What a paper's table is."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from graphbench.config.build import build, checked
from graphbench.config.compose import require_known_somewhere
from graphbench.config.settings import PLACEMENT_KEYS, Settings, key_of
from graphbench.errors import GraphbenchError, suggest
from graphbench.experiment.job import Job
from graphbench.experiment.keys import is_stored
from graphbench.experiment.store import Store, code_digest, key_for
from graphbench.experiment.tables.request import Request
from graphbench.files import write_text
from graphbench.locations import option_files
from graphbench.ranges import Positive
from graphbench.report.paper_table import Cell
from graphbench.report.statistics import Summary

GRID = "graphbench.experiment.tables.grid.Grid"
MEASURED = "measured.json"


@dataclass(frozen=True)
class Part:
    """One of a table's independent jobs."""

    label: str
    overrides: tuple[str, ...]  # all of them: the table's, its budget's and the user's
    own: tuple[str, ...]  # those of its row and its column
    cost: float | None = None  # minutes of one core at the full budget


# The folders of the finished parts, by their overrides.
Folders = Mapping[tuple[str, ...], Path]


@dataclass(kw_only=True)
class PaperTable(ABC):
    title: str
    source: str  # where the published numbers are from
    minutes: float  # on two cores, from an empty store
    finding: str = ""  # for docs/reproduction.md: what reproduces, what does not, and why
    verdict: str = ""  # the same in a few words
    notes: list[str] = field(default_factory=list)
    common: list[str] = field(default_factory=list)  # overrides for every run
    quick: list[str] = field(default_factory=list)  # added under quick=true
    full: list[str] | None = None  # added under full=true; None if no paper sets a budget
    budgets: dict[str, str] = field(default_factory=dict)  # default and full, in words
    cost: Positive | None = None  # of each part, unless it has its own
    # By row and column; scores are in percent.
    paper: dict[str, dict[str, float]] = field(default_factory=dict)

    @abstractmethod
    def parts(self, request: Request) -> list[Part]: ...

    @abstractmethod
    def run_part(self, settings: Settings, folder: Path) -> None: ...

    @abstractmethod
    def cells(self, request: Request, folders: Folders, out: Path) -> list[Cell]:
        """Reads the finished parts, and draws any figures of its own into `out`."""

    def check_part(self, settings: Settings) -> dict[str, str]:
        """Refuses a bad part before any work. Returns the keys with no effect, and why."""
        job = Job.of(settings)
        job.check_scoring()
        return job.unused()

    def is_stored(self, settings: Settings) -> bool:
        return is_stored(Job.of(settings))

    def overrides(self, request: Request, own: Sequence[str], full: Sequence[str]) -> list[str]:
        """The last value of a key wins. `full` is what the part itself adds at that budget."""
        budget = {"quick": self.quick, "default": [], "full": [*(self.full or []), *full]}
        return [*self.common, *own, *budget[request.budget], *request.changes]

    def require_known_keys(self, request: Request) -> None:
        """Of the table's own keys, some may belong only to the cells that were not picked."""
        typed = {*map(key_of, request.changes), *(k for m in request.added.values() for k in m)}
        composed = [request.compose(part.overrides) for part in self.parts(request)]
        require_known_somewhere(
            [
                (settings, [e for e in lacking if e.key in typed or not request.picks])
                for settings, lacking in composed
            ]
        )

    def cell(self, row: str, column: str, ours: Summary | None, percent: bool = True) -> Cell:
        paper = self.paper.get(row, {}).get(column)
        return Cell(row, column, ours, paper and round(paper / (100 if percent else 1), 6), percent)


@dataclass(frozen=True, kw_only=True)
class Run:
    overrides: list[str] = field(default_factory=list)
    full: list[str] = field(default_factory=list)  # added under full=true, after the table's
    cost: Positive | None = None  # minutes of one core at that budget


def entries(axis: str, given: Mapping[str, Any], kind: type[Run]) -> dict[str, dict[str, Any]]:
    """The keys that each entry gives, checked. A list stands for its overrides."""
    full = {k: v if isinstance(v, dict) else {"overrides": v} for k, v in given.items()}
    return {name: checked(f"{axis}.{name}", entry, kind) for name, entry in full.items()}


@dataclass(kw_only=True)
class ComputedTable(PaperTable):
    """A table whose parts are not ordinary runs. Each measures some plain data."""

    # By label: a list of overrides, or a mapping with the keys of `Run`.
    runs: dict[str, list[str] | dict[str, Any]]
    slow: list[str] = field(default_factory=list)  # the parts that the quick version leaves out

    def __post_init__(self) -> None:
        self._runs = {k: Run(**v) for k, v in entries("runs", self.runs, Run).items()}

    @abstractmethod
    def measure(self, settings: Settings) -> dict[str, Any]: ...

    @abstractmethod
    def assemble(self, measured: Mapping[str, dict[str, Any]], out: Path) -> list[Cell]: ...

    def picked(self, request: Request) -> dict[str, Run]:
        if "columns" in request.picks:
            raise GraphbenchError("columns: one run fills a whole row of this table. Leave it out.")
        if request.added:
            raise GraphbenchError(
                "add: this table shows one method. Type your settings to run it with them."
            )
        return {label: self._runs[label] for label in request.picked("rows", self._runs)}

    def parts(self, request: Request) -> list[Part]:
        parts = []
        for label, run in self.picked(request).items():
            point, *others = request.grid(self.overrides(request, run.overrides, run.full))
            if others:
                raise GraphbenchError("this table tunes nothing. Give each setting one value.")
            if request.budget != "quick" or label not in self.slow:
                parts.append(Part(label, tuple(point), tuple(run.overrides), run.cost or self.cost))
        return parts

    def run_part(self, settings: Settings, folder: Path) -> None:
        with Store(settings.store).result(self._key(settings)) as entry:
            if not entry.reused:
                entry.save(self.measure(settings))
        write_text(folder / MEASURED, json.dumps(entry.value))

    def is_stored(self, settings: Settings) -> bool:
        return Store(settings.store).read("results", self._key(settings)) is not None

    def _key(self, settings: Settings) -> str:
        job = Job.of(settings)
        content = [network.digest for network in job.dataset.networks(settings.seed)]
        shaping = {k: v for k, v in settings.as_config().items() if k not in PLACEMENT_KEYS}
        return key_for(
            type(self).__name__, shaping, content, code_digest(job.model_settings.specs())
        )

    def cells(self, request: Request, folders: Folders, out: Path) -> list[Cell]:
        texts = {
            part.label: (folders[part.overrides] / MEASURED).read_text(encoding="utf-8")
            for part in self.parts(request)
            if part.overrides in folders
        }
        cells = (
            self.assemble({label: json.loads(text) for label, text in texts.items()}, out)
            if texts
            else []
        )
        if request.picks:
            return cells
        found = {(cell.row, cell.column) for cell in cells}
        wanted = [(row, column) for row, columns in self.paper.items() for column in columns]
        return cells + [self.cell(*place, None) for place in wanted if place not in found]


def load_table(name: str, config_dirs: Sequence[str]) -> PaperTable:
    files = option_files("tables", config_dirs)
    if name not in files:
        raise GraphbenchError(f"table={name}: no such table. {suggest(name, files)}")
    try:
        spec = yaml.safe_load(files[name].read_text(encoding="utf-8"))
        if not isinstance(spec, dict):
            raise GraphbenchError("it should hold keys such as title, rows and columns.")
        return build("", {"_target_": GRID, **spec}, PaperTable)
    except (GraphbenchError, yaml.YAMLError) as error:
        raise GraphbenchError(f"{files[name]}: {' '.join(str(error).split())}") from error
