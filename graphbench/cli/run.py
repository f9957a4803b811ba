"""The default command."""

import shutil
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from graphbench.cli.command import Command, Ended
from graphbench.config.settings import Settings, flat_groups, key_of
from graphbench.experiment.job import Job
from graphbench.experiment.keys import is_stored
from graphbench.experiment.preflight import check_data
from graphbench.experiment.run import run
from graphbench.experiment.tuning import CANDIDATE_FILE, check_tuning, choice_of, group_of, tuned
from graphbench.report import outcome, report
from graphbench.report.curves import save_curves, save_tensorboard, tensorboard_writer
from graphbench.report.outcome import Outcome
from graphbench.report.table import save_csv

CHOICES = "choices.csv"


class Run(Command):
    writes: tuple[str, ...] = (
        "results.csv",
        "table.md",
        "table.tex",
        "scores.png",
        "curves.csv",
        outcome.FILE_NAME,
    )

    def check(self, settings: Settings) -> dict[str, str]:
        job = Job.of(settings)
        job.check_scoring()
        if settings.tensorboard:
            tensorboard_writer()
        return job.unused()

    def check_together(self, jobs: Sequence[Settings]) -> None:
        if len(jobs) > 1:
            self.writes = (*self.writes, CHOICES, *report.FILES)
        if any(job.tune for job in jobs):
            check_tuning(jobs)

    def execute(self, settings: Settings, folder: Path) -> None:
        result, curves = run(Job.of(settings), folder)
        save_curves(curves, folder)
        if settings.tensorboard:
            save_tensorboard(curves, folder)
        result.save(folder, CANDIDATE_FILE if settings.tune else outcome.FILE_NAME)

    def is_stored(self, settings: Settings) -> bool:
        job = Job.of(settings)
        if settings.dry_run:
            check_data(job)
        return is_stored(job)

    def finish(self, jobs: Sequence[Ended], out: Path) -> None:
        if jobs[0].settings.tune:
            outcomes = _choose(jobs, out)
        else:
            outcomes = [Outcome.load(job.folder / outcome.FILE_NAME) for job in jobs if job.done]
        if outcomes:
            print(_summary(jobs, outcomes, out))
        if reused := sum(each.reused for each in outcomes):
            total = reused + sum(each.computed for each in outcomes)
            print(f"Reused {reused} of {total} results from the store.")


def _summary(jobs: Sequence[Ended], outcomes: Sequence[Outcome], out: Path) -> str:
    if len(jobs) == 1:
        from graphbench.report.summary import save_summary

        return save_summary(outcomes, out).text()
    holes = [flat_groups(job.settings.as_config()) for job in jobs if not job.done]
    text = report.save_report(outcomes, holes, out, report.Shape())
    shutil.copyfile(out / "plots" / "scores.png", out / "scores.png")  # where a single run has it
    return text


def _choose(jobs: Sequence[Ended], out: Path) -> list[Outcome]:
    """One outcome for each group of candidates that all finished."""
    groups = defaultdict(list)
    for job in jobs:
        groups[group_of(job.settings)].append(job)
    shared = set.intersection(*(set(job.settings.overrides) for job in jobs))
    outcomes, choices = [], []
    for name, group in groups.items():
        if not all(job.done for job in group):
            continue
        first = group[0].settings
        own = [o for o in first.overrides if o not in shared and key_of(o) not in first.tuned_keys]
        candidates = {choice_of(j.settings): Outcome.load(j.folder / CANDIDATE_FILE) for j in group}
        found = tuned(candidates, " ".join(own))
        found.outcome.save(out / "tuned" / name)
        outcomes.append(found.outcome)
        choices.append(found.choices)
    if choices:
        save_csv(pd.concat(choices), out / CHOICES)
    return outcomes
