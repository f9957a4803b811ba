"""What a command is."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import ClassVar

from graphbench.config.build import checked, class_of
from graphbench.config.settings import Settings


class Command(ABC):
    """Its constructor's keywords are the top-level keys that it adds."""

    writes: ClassVar[tuple[str, ...]]  # the files in `out` that it would overwrite

    @abstractmethod
    def check(self, settings: Settings) -> dict[str, str]:
        """Refuses a bad job before any work. Returns the keys with no effect, and why."""

    @abstractmethod
    def execute(self, settings: Settings, folder: Path) -> None:
        """Does one job, possibly on another machine."""

    def finish(self, out: Path, folders: Sequence[Path]) -> None:  # noqa: B027
        """Merges the jobs that succeeded."""


def command_of(settings: Settings) -> Command:
    from graphbench.config.components import check_common

    cls = class_of("command", settings.command, Command)
    common = [each.name for each in fields(Settings) if each.compare]
    command = cls(**checked("", settings.command, cls, also_known=common))
    check_common(settings)
    return command


def warn(message: str) -> None:
    print(f"note: {message}", file=sys.stderr)
