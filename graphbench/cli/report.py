"""`graphbench report`"""

from pathlib import Path
from typing import Any

from graphbench.cli.command import Command
from graphbench.cli.folders import CONFIG, STATUS, read_config, read_status
from graphbench.config.settings import Settings, flat_groups, uses_only
from graphbench.errors import GraphbenchError
from graphbench.ranges import Names, as_list
from graphbench.report import outcome
from graphbench.report.outcome import Outcome
from graphbench.report.report import FILES, Shape, save_report


class Report(Command):
    writes = FILES

    def __init__(
        self,
        *,
        runs: Names,
        rows: Names | None = None,
        columns: Names | None = None,
        metric: Names | None = None,
        reference: str | list[str | int | float] | None = None,
    ) -> None:
        self.roots = [Path(folder).expanduser() for folder in as_list(runs)]
        words = [reference] if isinstance(reference, str) else list(map(str, reference or ()))
        self.shape = Shape(*(as_list(each or []) for each in (rows, columns, metric, words)))

    def check(self, settings: Settings) -> dict[str, str]:
        for root in self.roots:
            if not any(root.rglob(outcome.FILE_NAME)):
                raise GraphbenchError(
                    f"runs={root}: no finished run is there. Name a folder that runs wrote into."
                )
        return uses_only("report")

    def execute(self, settings: Settings, folder: Path) -> None:
        # Where two runs have equal settings and seed, the later one counts.
        files = sorted(self._find(outcome.FILE_NAME), key=lambda path: path.stat().st_mtime_ns)
        outcomes = [Outcome.load(path) for path in files]
        print(save_report(outcomes, self._unfinished(), folder, self.shape))

    def _find(self, name: str) -> list[Path]:
        return sorted({path.resolve() for root in self.roots for path in root.rglob(name)})

    def _unfinished(self) -> list[dict[str, Any]]:
        """The flat settings of each run that was planned here and finished nowhere."""
        statuses = {
            path.parent: status
            for path in self._find(STATUS)
            if (status := read_status(path.parent))
        }
        done = {status.job for status in statuses.values() if status.state == "done"}
        folders = {
            s.job: f for f, s in statuses.items() if s.job not in done and (f / CONFIG).is_file()
        }
        configs = map(read_config, folders.values())
        return [flat_groups(config) for config in configs if config["command"]["_name_"] == "run"]
