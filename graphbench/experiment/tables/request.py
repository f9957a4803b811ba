"""How the user asked for a table."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from typing import Any, Literal

from graphbench.config.compose import Composer, UnknownKey
from graphbench.config.settings import PLACEMENT_KEYS, Settings, key_of
from graphbench.errors import GraphbenchError, suggest

Budget = Literal["quick", "default", "full"]
Axis = Literal["rows", "columns"]

# Typed keys that belong to the command itself, and those that cannot change a number.
OWN_KEYS = ("command", "table", "quick", "full", "rows", "columns", "add", "out")
HARMLESS_KEYS = (*PLACEMENT_KEYS, "threads", "device", "backend")


@dataclass(frozen=True)
class Request:
    settings: Settings
    budget: Budget = "default"
    picks: dict[Axis, list[str]] = field(default_factory=dict)
    added: dict[str, dict[str, Any]] = field(default_factory=dict)  # the user's methods, by name

    @property
    def changes(self) -> list[str]:
        """The typed overrides that every run gets, after the table's own."""
        return [each for each in self._typed if key_of(each) not in HARMLESS_KEYS]

    def picked(self, axis: Axis, names: Collection[str]) -> list[str]:
        """The user's own methods are always among them."""
        if axis not in self.picks:
            return list(names)
        found = set(self.added)
        for pick in self.picks[axis]:
            matches = [name for name in names if name == pick] or [
                name for name in names if fnmatchcase(_plain(name), _plain(pick))
            ]
            if not matches:
                advice = suggest(_plain(pick), map(_plain, names))
                raise GraphbenchError(f"{axis}: the table has no {pick}. {advice}")
            found.update(matches)
        return [name for name in names if name in found]

    def grid(self, overrides: Sequence[str]) -> list[list[str]]:
        """A run's overrides at each point of its grid, which the keys with several values span."""
        last = list({key_of(each): each for each in overrides}.values())
        if not any("," in each for each in last):
            return [last]
        return Composer(self.settings.config_dirs).expand(last)

    def compose(self, overrides: Sequence[str]) -> tuple[Settings, list[UnknownKey]]:
        """A run's settings, less the keys that its options lack."""
        harmless = [each for each in self._typed if key_of(each) in HARMLESS_KEYS]
        last = {key_of(each): each for each in (*overrides, *harmless)}
        return _composed(self.settings.config_dirs, tuple(last.values()))

    @property
    def _typed(self) -> list[str]:
        return [
            each
            for each in self.settings.overrides
            if key_of(each).split(".")[0] not in OWN_KEYS and not key_of(each).startswith("hydra")
        ]


def _plain(name: str) -> str:
    """A name as it can be typed without quotes: "node class, Cora" is node-class-cora."""
    return re.sub(r"[^\w*]+", "-", name.lower().replace("'", "")).strip("-")


@cache
def _composed(
    config_dirs: tuple[str, ...], overrides: tuple[str, ...]
) -> tuple[Settings, list[UnknownKey]]:
    return Composer(config_dirs).settings_where_known(overrides)
