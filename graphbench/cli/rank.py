"""`graphbench rank`"""

from pathlib import Path
from typing import Any

from graphbench.cli.command import Command
from graphbench.config.settings import Settings, uses_only
from graphbench.data.dataset import as_list
from graphbench.experiment.job import Job
from graphbench.experiment.ranking import (
    ESTIMATORS,
    TRACK_RECORD,
    check_estimators,
    gap_recipe,
    rank_sources,
)
from graphbench.ranges import Count, Names
from graphbench.report.gaps import ranking_tables
from graphbench.report.table import save_csv, save_tables


class Rank(Command):
    writes = ("ranking.csv", "table.md", "table.tex")

    def __init__(self, *, estimators: Names, brief_epochs: Count, gap: dict[str, Any]) -> None:
        self.names, self.epochs, self.gap = as_list(estimators), brief_epochs, gap_recipe(gap)
        check_estimators(self.names)

    def check(self, settings: Settings) -> dict[str, str]:
        Job.of(settings)
        chosen = [ESTIMATORS[name] for name in self.names]
        trains, labels = any(e.trains for e in chosen), any(e.needs_labels for e in chosen)
        used = [
            "data",
            "seed",
            *["features", "encoder", "pretrain", "transfer"] * trains,
            *["task"] * labels,
        ]
        idle = [*["gap"] * ("gap" not in self.names), *["brief_epochs"] * (not trains)]
        return uses_only("rank", *used) | dict.fromkeys(idle, "no chosen estimator reads it")

    def execute(self, settings: Settings, folder: Path) -> None:
        job = Job.of(settings)
        frame = rank_sources(job, self.names, self.gap, self.epochs).drop(columns="seconds")
        notes = [TRACK_RECORD, *job.dataset.notes_on(job.dataset.networks(settings.seed))]
        tables = ranking_tables(frame, self.names, notes)
        save_csv(frame, folder / "ranking.csv")
        save_tables(tables, folder)
        print("\n\n".join(table.text() for table in tables))
