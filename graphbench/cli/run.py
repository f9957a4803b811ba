"""The default command."""

from collections.abc import Sequence
from pathlib import Path

from graphbench.cli.command import Command
from graphbench.config.settings import Settings
from graphbench.experiment.job import Job
from graphbench.experiment.run import is_stored, run
from graphbench.report import outcome
from graphbench.report.curves import save_curves, save_tensorboard, tensorboard_writer
from graphbench.report.outcome import Outcome


class Run(Command):
    writes = ("results.csv", "table.md", "table.tex", "scores.png", "curves.csv", outcome.FILE_NAME)

    def check(self, settings: Settings) -> dict[str, str]:
        job = Job.of(settings)
        job.check_scoring()
        if settings.tensorboard:
            tensorboard_writer()
        return job.idle()

    def execute(self, settings: Settings, folder: Path) -> None:
        result, curves = run(Job.of(settings), folder)
        save_curves(curves, folder)
        if settings.tensorboard:
            save_tensorboard(curves, folder)
        result.save(folder)

    def is_stored(self, settings: Settings) -> bool:
        return is_stored(Job.of(settings))

    def finish(self, settings: Settings, out: Path, folders: Sequence[Path]) -> None:
        from graphbench.report.summary import save_summary

        outcomes = [Outcome.load(folder / outcome.FILE_NAME) for folder in folders]
        print(save_summary(outcomes, out).text())
        if reused := sum(each.reused for each in outcomes):
            total = reused + sum(each.computed for each in outcomes)
            print(f"Reused {reused} of {total} results from the store.")
