"""`graphbench rank`"""

from pathlib import Path
from typing import Any

import pandas as pd

from graphbench.cli.command import Command
from graphbench.config.settings import Settings, uses_only
from graphbench.errors import GraphbenchError, suggest
from graphbench.experiment import source_trial
from graphbench.experiment.job import Job
from graphbench.experiment.ranking import ESTIMATORS, gap_recipe, rank_sources
from graphbench.ranges import Count, Names, as_list
from graphbench.report.gaps import ranking_tables
from graphbench.report.table import save_csv, save_tables

TRIAL = source_trial.ESTIMATOR
# From `graphbench reproduce table=source-ranking`; docs/choosing-a-source.md has the figures.
TRACK_RECORD = (
    "In our study, no estimator that needs no labels did better than chance on held-out targets."
)


class Rank(Command):
    writes = ("ranking.csv", "table.md", "table.tex")

    def __init__(self, *, estimators: Names, brief_epochs: Count, gap: dict[str, Any]) -> None:
        self.names, self.epochs, self.gap = as_list(estimators), brief_epochs, gap_recipe(gap)
        for name in self.names:
            if name != TRIAL and name not in ESTIMATORS:
                advice = suggest(name, [TRIAL, *ESTIMATORS])
                raise GraphbenchError(f"estimators: there is none named {name}. {advice}")

    def check(self, settings: Settings) -> dict[str, str]:
        Job.of(settings)
        chosen = [ESTIMATORS[name] for name in self.names if name != TRIAL]
        used, idle = ["data", "seed"], [] if "gap" in self.names else ["gap"]
        if TRIAL in self.names:
            used += ["features", "encoder", "pretrain", "transfer", "task", "probe", "seeds"]
        if any(each.trains for each in chosen):
            used += ["features", "encoder", "pretrain", "transfer"]
        else:
            idle.append("brief_epochs")
        if any(each.needs_labels for each in chosen):
            used.append("task")
        return uses_only("rank", *used) | dict.fromkeys(idle, "no chosen estimator reads it")

    def execute(self, settings: Settings, folder: Path) -> None:
        job, frames, verdicts = Job.of(settings), [], {}
        targets = job.dataset.targets(settings.seed)
        labelled = all(target.labels or target.graph_labels for target in targets)
        asked = {"estimators", "task"} & set(settings.typed)
        names = [name for name in self.names if name != TRIAL or labelled or asked]
        if TRIAL in names:
            trial = source_trial.try_sources(job)
            frames, verdicts = [trial.scores], trial.verdicts
        notes = job.dataset.notes_on(job.dataset.networks(settings.seed))
        if others := [name for name in names if name != TRIAL]:
            frames.append(rank_sources(job, others, self.gap, self.epochs).drop(columns="seconds"))
            advice = "" if verdicts else " With data.labels, rank tries each source instead."
            notes.insert(0, TRACK_RECORD + advice)
        frame = pd.concat(frames, ignore_index=True)
        tables = ranking_tables(frame, names, verdicts, notes)
        save_csv(frame, folder / "ranking.csv")
        save_tables(tables, folder)
        print("\n\n".join(table.text() for table in tables))
