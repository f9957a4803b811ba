"""What a paper's table is."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from graphbench.config.build import build
from graphbench.config.compose import Composer, UnknownKey, require_known_somewhere
from graphbench.config.settings import PLACEMENT_KEYS, Settings, key_of
from graphbench.errors import GraphbenchError, suggest
from graphbench.experiment.job import Job
from graphbench.experiment.keys import is_stored
from graphbench.experiment.store import Store, code_digest, key_for
from graphbench.files import write_text
from graphbench.locations import option_files
from graphbench.report.paper_table import Cell
from graphbench.report.statistics import Summary

GRID = "graphbench.experiment.tables.grid.Grid"
# Typed keys that belong to the command itself, and those that cannot change a number.
OWN_KEYS = ("command", "table", "quick", "part", "out")
HARMLESS_KEYS = (*PLACEMENT_KEYS, "threads", "device", "backend")
MEASURED = "measured.json"


@dataclass(frozen=True)
class Request:
    """How the user asked for a table."""

    settings: Settings
    quick: bool

    @property
    def overrides(self) -> list[str]:
        return [
            each
            for each in self.settings.overrides
            if key_of(each) not in OWN_KEYS and not key_of(each).startswith("hydra")
        ]

    @property
    def changes(self) -> list[str]:
        return [each for each in self.overrides if key_of(each) not in HARMLESS_KEYS]

    def compose(self, overrides: Sequence[str]) -> tuple[Settings, list[UnknownKey]]:
        """The table's overrides, then the user's, less the keys that this part's options lack.

        The last value of a key wins.
        """
        last = {key_of(each): each for each in (*overrides, *self.overrides)}
        return _composed(self.settings.config_dirs, tuple(last.values()))


@cache
def _composed(
    config_dirs: tuple[str, ...], overrides: tuple[str, ...]
) -> tuple[Settings, list[UnknownKey]]:
    return Composer(config_dirs).settings_where_known(overrides)


@dataclass(kw_only=True)
class PaperTable(ABC):
    title: str
    source: str  # where the published numbers are from
    minutes: float  # on two cores, from an empty store
    finding: str = ""  # for docs/reproduction.md: what reproduces, what does not, and why
    notes: list[str] = field(default_factory=list)
    common: list[str] = field(default_factory=list)  # overrides for every run
    quick: list[str] = field(default_factory=list)  # added under quick=true
    # By row and column; scores are in percent.
    paper: dict[str, dict[str, float]] = field(default_factory=dict)

    @abstractmethod
    def parts(self, request: Request) -> dict[str, list[str]]:
        """The independent jobs: a label and the overrides of each."""

    @abstractmethod
    def run_part(self, settings: Settings, folder: Path) -> None: ...

    @abstractmethod
    def cells(self, request: Request, folders: Mapping[str, Path], out: Path) -> list[Cell]:
        """Reads the finished parts, by label, and draws any figures of its own into `out`."""

    def check_part(self, settings: Settings) -> None:
        """Refuses a bad part before any work."""
        Job.of(settings).check_scoring()

    def is_stored(self, settings: Settings) -> bool:
        return is_stored(Job.of(settings))

    def settings_of(self, request: Request, overrides: Sequence[str]) -> Settings:
        return self.compose(request, overrides)[0]

    def compose(self, request: Request, own: Sequence[str]) -> tuple[Settings, list[UnknownKey]]:
        return request.compose([*self.common, *own, *(self.quick if request.quick else [])])

    def require_known_keys(self, request: Request) -> None:
        require_known_somewhere(
            [self.compose(request, own) for own in self.parts(request).values()]
        )

    def cell(self, row: str, column: str, ours: Summary | None, percent: bool = True) -> Cell:
        paper = self.paper.get(row, {}).get(column)
        return Cell(row, column, ours, paper and round(paper / (100 if percent else 1), 6), percent)


@dataclass(kw_only=True)
class ComputedTable(PaperTable):
    """A table whose parts are not ordinary runs. Each measures some plain data."""

    runs: dict[str, list[str]]  # each part's label and overrides
    slow: list[str] = field(default_factory=list)  # the parts that the quick version leaves out

    @abstractmethod
    def measure(self, settings: Settings) -> dict[str, Any]: ...

    @abstractmethod
    def assemble(self, measured: Mapping[str, dict[str, Any]], out: Path) -> list[Cell]: ...

    def parts(self, request: Request) -> dict[str, list[str]]:
        return {k: v for k, v in self.runs.items() if not (request.quick and k in self.slow)}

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

    def cells(self, request: Request, folders: Mapping[str, Path], out: Path) -> list[Cell]:
        texts = {
            label: (folder / MEASURED).read_text(encoding="utf-8")
            for label, folder in folders.items()
        }
        cells = (
            self.assemble({label: json.loads(text) for label, text in texts.items()}, out)
            if texts
            else []
        )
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
