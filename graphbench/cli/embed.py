"""`graphbench embed`"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
from annotated_types import Le

from graphbench.cli.command import Command
from graphbench.config.settings import EMBEDDING_KEYS, Settings, uses_only
from graphbench.experiment.embedding import (
    Embedding,
    Level,
    check_embedding,
    embed,
    joined_frame,
    neighbours_frame,
    pretrained,
)
from graphbench.experiment.job import Job
from graphbench.experiment.preflight import attribute_notes, data_notes
from graphbench.ranges import Count
from graphbench.report.curves import save_curves
from graphbench.report.embeddings import Format, plot_vectors, save_vectors
from graphbench.report.table import FORMULA

CHOICES = {"recipe", "experiment", "features", "encoder", "pretrain"}


class Embed(Command):
    def __init__(
        self, *, level: Level, format: Format, neighbours: Annotated[Count, Le(1000)] | None
    ) -> None:
        self.level, self.format, self.neighbours = level, format, neighbours
        self.table: Format = "csv" if format == "csv" else "parquet"
        self.writes = (f"embeddings.{format}", "embeddings.png", "encoder.pt", "curves.csv")
        self.writes += (f"neighbours.{self.table}",) if neighbours else ()

    def check(self, settings: Settings) -> dict[str, str]:
        job = Job.of(settings)
        check_embedding(job)
        return job.unused() | uses_only("embed", *EMBEDDING_KEYS)

    def execute(self, settings: Settings, folder: Path) -> None:
        job = Job.of(settings)
        targets = job.dataset.targets(settings.seed)
        joined = job.joined(targets, rescale=False)
        for note in (*data_notes(job), *attribute_notes(job, targets, joined)):
            print(note)
        checkpoint = pretrained(job, targets)
        if job.checkpoint is None:
            checkpoint.save(folder / "encoder.pt")
            save_curves([{"stage": "pretrain", **row} for row in checkpoint.curve], folder)
        embeddings = [embed(job, checkpoint, target, self.level) for target in targets]
        frame = joined_frame(embeddings, checkpoint)
        save_vectors(frame, folder / f"embeddings.{self.format}", self.format)
        if self.neighbours:
            similar = neighbours_frame(frame, self.neighbours)
            save_vectors(similar, folder / f"neighbours.{self.table}", self.table)
        graphs = [target.graph for target in targets]
        sizes = np.concatenate([g.degree if self.level == "nodes" else g.sizes for g in graphs])
        size_name = "degree" if self.level == "nodes" else "nodes"
        plot_vectors(frame, _groups(embeddings), sizes, size_name, folder / "embeddings.png")
        width = embeddings[0].vectors.shape[1]
        print(
            f"{len(frame):,} {self.level} in {width} dimensions; encoder from {checkpoint.source}."
        )
        if self.format == "csv" and frame.iloc[:, 0].str.match(FORMULA).any():
            print("Ids that look like formulas got a leading '. Parquet keeps them exactly.")
        if job.checkpoint is None and self.level == "nodes" and not CHOICES & set(settings.typed):
            print("For the best role embeddings, add recipe=best.")


def _groups(embeddings: Sequence[Embedding]) -> np.ndarray | None:
    """What the picture is coloured by: the target if there are several, else the labels."""
    if len(embeddings) > 1:
        return np.concatenate(
            [np.repeat(each.network.name, len(each.vectors)) for each in embeddings]
        )
    (only,) = embeddings
    labels = only.network.labels_at(only.level)
    labels = labels and labels.as_classes()
    return (
        None if labels is None else np.array([*labels.classes, "no label"])[labels.values.numpy()]
    )
