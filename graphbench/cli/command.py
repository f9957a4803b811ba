"""What a command is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from graphbench.config.build import checked, class_of
from graphbench.config.settings import COMMON_KEYS, Settings, Spec


@dataclass(frozen=True)
class Ended:
    """A job after its launcher has returned."""

    settings: Settings
    folder: Path
    done: bool


class Command(ABC):
    """Its constructor's keywords are the top-level keys that it adds."""

    # The files in `out` that it would overwrite. A command that only prints gets no folder.
    writes: tuple[str, ...] = ()

    def parts(self, settings: Settings) -> dict[str, Spec]:
        """The jobs that it splits into: the label of each, and its values of the command's keys."""
        return {}

    def estimate(self, settings: Settings, left: Sequence[str]) -> str | None:
        """For a dry run, a sentence on how long the parts with these labels would take."""
        return None

    @abstractmethod
    def check(self, settings: Settings) -> dict[str, str]:
        """Refuses a bad job before any work. Returns the keys with no effect, and why."""

    def check_together(self, jobs: Sequence[Settings]) -> None:  # noqa: B027
        """Refuses jobs that are each valid but do not fit together."""

    @abstractmethod
    def execute(self, settings: Settings, folder: Path) -> None:
        """Does one job, possibly on another machine."""

    def is_stored(self, settings: Settings) -> bool:
        """Whether the store already holds all that the job would compute."""
        return False

    def finish(self, jobs: Sequence[Ended], out: Path) -> None:  # noqa: B027
        """Merges the jobs that succeeded, of which there is at least one."""


def command_of(settings: Settings) -> Command:
    from graphbench.config.common import check_common

    cls = class_of("command", settings.command, Command)
    command = cls(**checked("", settings.command, cls, also_known=COMMON_KEYS))
    check_common(settings)
    return command
