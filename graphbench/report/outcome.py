"""What one job measured, and its file, run.json."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from graphbench.errors import GraphbenchError
from graphbench.files import write_text
from graphbench.report.statistics import Sample

FILE_NAME = "run.json"
FORMAT_VERSION = 2


@dataclass(frozen=True)
class Score:
    target: str
    seed: int
    metric: str
    values: list[float]  # one a split or fold
    path: str = ""  # of a user's target, which tells equal names apart
    content: str = ""  # a hash of the graphs, checkpoint and plug-ins behind it
    errors: list[list[float]] = field(default_factory=list)  # the jackknife's, for each value
    test_share: float = 0
    validation: Sample | None = None  # in a candidate of tune=, each split's leading score

    @property
    def sample(self) -> Sample:
        return Sample(self.values, self.errors, self.test_share)

    def defined(self) -> "Score":
        return replace(self, **vars(self.sample.defined()))


@dataclass(frozen=True)
class Arm:
    """The method, one of its controls, or a baseline."""

    role: str
    settings: dict[str, Any]  # flat: option names under their groups, the rest under dotted keys
    scores: list[Score]


@dataclass(frozen=True)
class Outcome:
    arms: list[Arm]  # the method first, then the control that its gain is measured against
    controls: int  # how many of the other arms are controls; the rest are baselines
    folds: bool
    notes: list[str] = field(default_factory=list)
    versions: dict[str, str] = field(default_factory=dict)
    reused: int = 0  # how many of its results came from the store
    computed: int = 0

    def defined(self) -> Self:
        """Without the splits and metrics that have no value, as AUROC has none with one class."""
        arms = [
            replace(arm, scores=[score for score in map(Score.defined, arm.scores) if score.values])
            for arm in self.arms
        ]
        return replace(self, arms=arms)

    def save(self, folder: Path, name: str = FILE_NAME) -> None:
        write_text(
            folder / name, json.dumps({"format": FORMAT_VERSION, **vars(self)}, default=vars)
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            fields = json.loads(path.read_text(encoding="utf-8"))
            if (version := fields.pop("format")) not in (1, FORMAT_VERSION):
                raise GraphbenchError(
                    f"{path} has format {version}. Upgrade graphbench to read it."
                )
            if version == 1:
                for arm in fields["arms"]:
                    for score in arm["scores"]:
                        score["test_share"] = _test_share(arm["settings"], score["metric"])
            arms = [
                Arm(arm["role"], arm["settings"], list(map(_score, arm["scores"])))
                for arm in fields.pop("arms")
            ]
            return cls(arms, **fields)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise GraphbenchError(
                f"{path} is damaged or not graphbench's. Run its job again, or move it away."
            ) from error


def _score(saved: dict[str, Any]) -> Score:
    validation = saved.pop("validation", None)
    return Score(**saved, validation=validation and Sample(**validation))


def _test_share(settings: dict[str, Any], metric: str) -> float:
    """Format 1 did not record it, but a task's settings tell."""
    if metric in ("modularity", "spread"):
        return 0
    if settings["task"] == "relation":
        return 0.5  # at most
    if "task.folds" in settings:
        return 1 / settings["task.folds"]
    return settings.get("task.test", 1)
