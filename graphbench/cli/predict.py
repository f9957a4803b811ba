"""`graphbench predict`"""

from pathlib import Path
from typing import Literal

from graphbench.cli.command import Command
from graphbench.config.settings import Settings
from graphbench.experiment.job import Job
from graphbench.experiment.prediction.run import Predicting
from graphbench.ranges import Count, TwoOrMore
from graphbench.report.embeddings import save_vectors
from graphbench.report.predictions import plot_predictions
from graphbench.report.quality import scores_frame, scores_table
from graphbench.report.table import save_csv


class Predict(Command):
    def __init__(
        self,
        *,
        model: str | None,
        folds: TwoOrMore,
        suggestions: Count,
        format: Literal["parquet", "csv"],
    ) -> None:
        self.predicting = Predicting(model=model, folds=folds, suggestions=suggestions)
        self.format = format
        self.writes = (f"predictions.{format}", "predictions.png", "quality.csv", "model.pt")

    def check(self, settings: Settings) -> dict[str, str]:
        return self.predicting.check(Job.of(settings))

    def execute(self, settings: Settings, folder: Path) -> None:
        found = self.predicting(Job.of(settings))
        save_vectors(found.frame, folder / f"predictions.{self.format}", self.format)
        if self.predicting.model is None:
            found.model.save(folder / "model.pt")
        plot_predictions(found.frame, found.scores, found.held_out, folder / "predictions.png")
        print(found.summary)
        if found.scores:
            save_csv(scores_frame(found.scores), folder / "quality.csv")
            print(
                f"\n{scores_table(f'{found.scored_on}, with 95% intervals', found.scores).text()}"
            )
        if found.notes:
            print("", *found.notes, sep="\n")
