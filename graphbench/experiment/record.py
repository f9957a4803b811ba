"""Gathering what a run measures into its outcome."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from graphbench.data import Network
from graphbench.experiment import keys
from graphbench.experiment.checkpoint import Checkpoint
from graphbench.experiment.job import METHOD, Job
from graphbench.experiment.store import versions
from graphbench.report.outcome import Arm, Outcome, Score
from graphbench.report.shares import shares_text
from graphbench.report.statistics import Sample
from graphbench.tasks.measurement import Measurement, Scores
from graphbench.training.loop import Curve

CurveRows = list[dict[str, Any]]


class Result(NamedTuple):
    """What the store keeps of an arm or a baseline, on one target under one seed."""

    scores: Scores
    curve: Curve
    validation: list[Measurement] | None = None  # under tune=, each split's leading score
    shares: Sequence[dict[str, float]] = ()  # of a blend's weight, for each split


def _sample(splits: Sequence[Measurement]) -> Sample:
    values, errors, shares = zip(*splits, strict=True)
    return Sample(list(values), list(map(list, errors)), shares[0])


class SeedRecord:
    """It comes back from a worker, so it keeps nothing of the job but hashes."""

    def __init__(self, job: Job, seed: int) -> None:
        self.seed, self.contents = seed, keys.contents(job)
        self.scores: dict[str, list[Score]] = defaultdict(list)  # by role
        self.curves: CurveRows = []
        self.reused: list[bool] = []
        self.notes: list[str] = []
        self.shares: dict[str, list[dict[str, float]]] = {}  # the method's, by target
        self._encoders: set[int] = set()

    def add_encoder(self, target: Network, checkpoint: Checkpoint, out: Path | None) -> None:
        """Targets share a seed's encoder, unless each hides its own edges from the source."""
        if id(checkpoint) in self._encoders:
            return
        own = target.name if self._encoders else ""
        self._encoders.add(id(checkpoint))
        self._add_curve("pretrain", METHOD, own, checkpoint.curve)
        if out is not None:
            suffix = f"-{own}" if own else ""
            checkpoint.save(out / "checkpoints" / f"seed{self.seed}{suffix}.pt")

    def add_arm(self, role: str, target: Network, result: Result, reused: bool) -> None:
        self.reused.append(reused)
        if role == METHOD and any(result.shares):
            self.shares[target.name] = list(result.shares)
        self._add_curve("transfer", role, target.name, result.curve)
        self._add_scores(role, target, result, self.contents[role, target.name])

    def add_baseline(self, name: str, target: Network, result: Result) -> None:
        self._add_scores(name, target, result, self.contents[None, target.name])

    def _add_curve(self, stage: str, role: str, target: str, curve: Curve) -> None:
        where = {"stage": stage, "role": role, "target": target, "seed": self.seed}
        self.curves += [where | row for row in curve]

    def _add_scores(self, role: str, target: Network, result: Result, content: str) -> None:
        validation = _sample(result.validation) if result.validation else None
        for metric, splits in result.scores.items():
            sample = _sample(splits)
            self.scores[role].append(
                Score(
                    target.name,
                    self.seed,
                    metric,
                    path=target.path,
                    content=content,
                    validation=validation,
                    **vars(sample),
                )
            )


def _share_notes(records: Sequence[SeedRecord]) -> Iterator[str]:
    for target in records[0].shares:
        splits = [each for record in records for each in record.shares.get(target, ())]
        views = dict.fromkeys(view for each in splits for view in each)
        means = {view: fmean(each.get(view, 0) for each in splits) for view in views}
        yield f"The views that carried {target}: {shares_text(means)}."


def outcome_of(job: Job, records: Sequence[SeedRecord], notes: list[str]) -> Outcome:
    scores: dict[str, list[Score]] = defaultdict(list)
    for record in records:
        for role, some in record.scores.items():
            scores[role] += some
    reused = [flag for record in records for flag in record.reused]
    outcome = Outcome(
        [Arm(role, job.describe(role), some) for role, some in scores.items()],
        controls=len(job.arms()) - 1,
        folds=job.has_folds,
        notes=[*_share_notes(records), *notes],
        versions=versions(),
        reused=sum(reused),
        computed=len(reused) - sum(reused),
    )
    return outcome if job.settings.tune else outcome.defined()  # tuning needs every split in place
