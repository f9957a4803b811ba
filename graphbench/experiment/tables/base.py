"""What a paper's table is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import yaml

from graphbench.config.build import build
from graphbench.config.compose import Composer
from graphbench.config.locations import option_files
from graphbench.config.settings import Settings, key_of
from graphbench.errors import GraphbenchError, suggest
from graphbench.report.paper_table import Cell
from graphbench.report.statistics import Summary

GRID = "graphbench.experiment.tables.grid.Grid"
# Typed keys that belong to the command itself, and those that cannot change a number.
OWN_KEYS = ("command", "table", "quick", "part", "out")
HARMLESS_KEYS = ("store", "workers", "threads", "device", "backend", "dry_run", "tensorboard")


@dataclass(frozen=True)
class Request:
    """How the user asked for a table."""

    settings: Settings
    quick: bool

    @property
    def overrides(self) -> list[str]:
        return [each for each in self.settings.overrides if key_of(each) not in OWN_KEYS]

    @property
    def changes(self) -> list[str]:
        return [each for each in self.overrides if key_of(each) not in HARMLESS_KEYS]

    def compose(self, overrides: Sequence[str]) -> Settings:
        """The table's overrides, then the user's. The last value of a key wins."""
        last = {key_of(each): each for each in (*overrides, *self.overrides)}
        return _composed(self.settings.config_dirs, tuple(last.values()))


@cache
def _composed(config_dirs: tuple[str, ...], overrides: tuple[str, ...]) -> Settings:
    return Composer(config_dirs).settings(overrides)


@dataclass(kw_only=True)
class PaperTable(ABC):
    title: str
    source: str  # where the published numbers are from
    minutes: float  # on two cores, from an empty store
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

    def check_part(self, settings: Settings) -> None:  # noqa: B027
        """Refuses a bad part before any work."""

    def settings_of(self, request: Request, overrides: Sequence[str]) -> Settings:
        return request.compose([*self.common, *overrides, *(self.quick if request.quick else [])])

    def cell(self, row: str, column: str, ours: Summary | None, percent: bool = True) -> Cell:
        paper = self.paper.get(row, {}).get(column)
        return Cell(row, column, ours, paper and round(paper / (100 if percent else 1), 6), percent)


def load_table(name: str, config_dirs: Sequence[str]) -> PaperTable:
    files = option_files("tables", config_dirs)
    if name not in files:
        raise GraphbenchError(f"table={name}: no such table. {suggest(name, files)}")
    spec = yaml.safe_load(files[name].read_text(encoding="utf-8"))
    return build(f"tables/{name}", {"_target_": GRID, **spec}, PaperTable)
