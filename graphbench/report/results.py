"""Merging outcomes. Runs that differ in any setting stay apart, and equal ones count once."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any

import pandas as pd

from graphbench.report.outcome import Arm, Outcome, Score
from graphbench.report.scales import direction
from graphbench.report.statistics import MeanEstimate, Sample, estimate

NAMES = ("data", "source", "target", "task", "features", "encoder", "pretrain", "transfer", "probe")

Flat = dict[str, Any]
BySeed = dict[int, Sample]


@dataclass
class Comparison:
    """A method on one target and metric, with its controls and baselines on the same splits."""

    settings: Flat
    metric: str
    headline: bool
    folds: bool
    method: BySeed = field(default_factory=dict)
    others: dict[str, BySeed] = field(default_factory=dict)
    control: str | None = None  # which of the others the gain is measured against

    @property
    def key(self) -> tuple[str, str]:
        return json.dumps(self.settings, sort_keys=True), self.metric

    @property
    def over_folds(self) -> bool:
        return self.folds and len(self.method) == 1

    def samples(self, role: str | None = None) -> list[float]:
        """One value a seed, or one a fold if there is a single seed."""
        by_seed = self.method if role is None else self.others[role]
        return self._samples(by_seed, sorted(by_seed))

    def estimate(self, role: str | None = None) -> MeanEstimate:
        by_seed = self.method if role is None else self.others[role]
        return estimate(list(by_seed.values()), self.over_folds)

    def differences(self) -> list[float]:
        paired = self._paired()
        return self._samples(paired, sorted(paired)) if paired else []

    def gain(self) -> MeanEstimate | None:
        paired = self._paired()
        return estimate(list(paired.values()), self.over_folds) if paired else None

    def _paired(self) -> BySeed:
        control = self.others[self.control] if self.control else {}
        seeds = sorted(self.method.keys() & control.keys())
        one, other = (self.method, control)[:: direction(self.metric)]  # so that a gain is good
        return {seed: one[seed] - other[seed] for seed in seeds}

    def _samples(self, by_seed: BySeed, seeds: list[int]) -> list[float]:
        if self.over_folds:
            return by_seed[seeds[0]].values
        return [fmean(by_seed[seed].values) for seed in seeds]


def _by_target(arm: Arm) -> Iterator[tuple[str, Flat, list[Score]]]:
    """For each target: a key that equal settings share, the settings, and the scores."""
    grouped = defaultdict(list)
    for score in arm.scores:
        grouped[score.target, score.path, score.content].append(score)
    for (target, path, content), scores in grouped.items():
        settings = {
            **arm.settings,
            "target": target,
            "content": content,
            **({"data.target": path} if path else {}),
        }
        yield json.dumps(settings, sort_keys=True), settings, scores


def compare(outcomes: Iterable[Outcome]) -> list[Comparison]:
    merged: dict[tuple[str, str], Comparison] = {}
    for outcome in outcomes:
        method, *others = outcome.arms
        here = {}
        for key, settings, scores in _by_target(method):
            for score in scores:
                new = Comparison(
                    settings, score.metric, score.metric == scores[0].metric, outcome.folds
                )
                comparison = merged.setdefault((key, score.metric), new)
                comparison.method[score.seed] = score.sample
                here[score.target, score.path, score.metric] = comparison
        for index, arm in enumerate(others):
            for score in arm.scores:
                if found := here.get((score.target, score.path, score.metric)):
                    found.others.setdefault(arm.role, {})[score.seed] = score.sample
                    if index == 0 and outcome.controls:
                        found.control = arm.role
    return list(merged.values())


def every_series(outcomes: Iterable[Outcome]) -> list[Comparison]:
    """Methods, controls and baselines alike, each standing alone."""
    return compare(replace(outcome, arms=[arm]) for outcome in outcomes for arm in outcome.arms)


def telling_keys(rows: Sequence[Flat]) -> list[str]:
    """The settings beyond NAMES that tell rows apart.

    A key counts when it varies within one option of its group, so that two objectives' different
    default learning rates do not.
    """
    seen: dict[tuple[Any, ...], set[str]] = defaultdict(set)
    keys = dict.fromkeys(key for row in rows for key in row if key not in NAMES)
    for row in rows:
        names = tuple(row[name] for name in NAMES)
        for key in keys:
            seen[key, names].add(repr(row.get(key)))
            if key in row and key not in ("data.source", "data.target", "data.labels", "content"):
                seen[key, row["data"], row.get(key.split(".")[0])].add(repr(row[key]))
    telling = {key for (key, *_), values in seen.items() if len(values) > 1}
    return [key for key in keys if key in telling]


def long_form(outcomes: Iterable[Outcome]) -> pd.DataFrame:
    """results.csv: one row a seed and metric, holding the mean over that seed's splits."""
    series = every_series(outcomes)
    extra = telling_keys(list({each.key[0]: each.settings for each in series}.values()))
    rows = []
    for each in series:
        names, others = ([shown(each.settings, key) for key in keys] for keys in (NAMES, extra))
        rows += [
            [*names, seed, each.metric, fmean(v.values), *others]
            for seed, v in sorted(each.method.items())
        ]
    return pd.DataFrame(rows, columns=[*NAMES, "seed", "metric", "value", *extra])


def shown(settings: Flat, key: str) -> str:
    """A setting as it would be typed; empty where the row has no such setting."""
    value = settings.get(key, "")
    return (
        value
        if isinstance(value, str)
        else json.dumps(value, separators=(",", ":"), ensure_ascii=False)
    )


def identify(rows: Sequence[Flat]) -> tuple[Flat, list[str]]:
    """The names that all the rows share, and the keys that label each of them."""
    varying = [name for name in NAMES if len({row[name] for row in rows}) > 1]
    labels = [name for name in NAMES if name in varying or name in ("target", "pretrain")]
    shared = {name: rows[0][name] for name in NAMES if name not in labels}
    return shared, labels + telling_keys(rows)
