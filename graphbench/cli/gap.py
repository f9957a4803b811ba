"""`graphbench gap`"""

from pathlib import Path
from typing import Any

from graphbench.cli.command import Command
from graphbench.config.settings import Settings, uses_only
from graphbench.experiment.job import Job
from graphbench.experiment.ranking import gap_recipe, gaps
from graphbench.report.gaps import gap_table, plot_gaps
from graphbench.report.table import save_csv, save_tables


class GapCommand(Command):
    writes = ("gap.csv", "gap.png", "table.md", "table.tex")

    def __init__(self, *, gap: dict[str, Any]) -> None:
        self.gap = gap_recipe(gap)

    def check(self, settings: Settings) -> dict[str, str]:
        Job.of(settings)
        unused = uses_only("gap", "data", "seed")
        return unused | ({"gap.stderr": "every pair is taken"} if self.gap.exhaustive else {})

    def execute(self, settings: Settings, folder: Path) -> None:
        job = Job.of(settings)
        frame = gaps(job, self.gap)
        table = gap_table(
            frame, self.gap.is_official, job.dataset.notes_on(job.dataset.networks(settings.seed))
        )
        save_csv(frame, folder / "gap.csv")
        save_tables([table], folder)
        plot_gaps(frame, folder / "gap.png")
        print(table.text())
