"""Trying each source on the target's validation labels: `tune=data.source`, with a verdict."""

from dataclasses import dataclass, replace

import pandas as pd

from graphbench.data.memory import InMemory
from graphbench.experiment.job import Job
from graphbench.experiment.run import run
from graphbench.experiment.tuning import tuned
from graphbench.report.comparison_table import gain_text
from graphbench.report.outcome import Arm
from graphbench.report.results import compare
from graphbench.report.statistics import Sample, estimate

ESTIMATOR = "validation"
SEEDS = 3  # unless the user says how many
LEVEL = 0.05


@dataclass(frozen=True)
class SourceTrial:
    scores: pd.DataFrame  # rows of ranking.csv
    verdicts: dict[str, str]  # by target


def try_sources(job: Job) -> SourceTrial:
    seed = job.settings.seed
    sources, targets = job.dataset.sources(seed), job.dataset.targets(seed)
    settings = replace(
        job.settings, tune="data.source", corpus=None, seeds=job.settings.seeds or SEEDS
    )
    job = Job.of(settings, job.dataset)
    job.check_scoring()
    outcomes = {s.name: run(replace(job, dataset=InMemory([s], targets)))[0] for s in sources}
    tested = {c.settings["target"]: c for c in compare([tuned(outcomes).outcome]) if c.headline}

    rows, verdicts = [], {}
    for target in (each.name for each in targets):
        samples = {name: _validation(each.arms[0], target) for name, each in outcomes.items()}
        means = {name: estimate(each).mean for name, each in samples.items()}
        rows += [(name, target, ESTIMATOR, mean) for name, mean in means.items()]
        best = max(means, key=means.__getitem__)
        rivals = {name: each for name, each in samples.items() if name != best}
        if control := tested[target].control:
            rivals[f"the {control} control"] = _validation(outcomes[best].arms[1], target)
        verdicts[target] = _verdict(target, best, samples[best], rivals)
        if control:
            metric = tested[target].metric
            gain = gain_text(tested[target].gain(), metric)
            verdicts[target] += (
                f" On the test items, each split's best source gains {gain} points of {metric} "
                f"over {control}."
            )
    frame = pd.DataFrame(rows, columns=["source", "target", "estimator", "score"])
    frame["rank"] = frame.groupby("target").score.rank(
        method="min", ascending=False, na_option="bottom"
    )
    return SourceTrial(frame.astype({"rank": int}), verdicts)


def _validation(arm: Arm, target: str) -> list[Sample]:
    by_seed = {s.seed: s.validation for s in arm.scores if s.target == target and s.validation}
    return [each.defined() for each in by_seed.values()]


def _verdict(target: str, best: str, own: list[Sample], rivals: dict[str, list[Sample]]) -> str:
    """The best of many leads by luck more often, so each of its leads must be the clearer."""
    unclear = []
    for name, theirs in rivals.items():
        lead = estimate([one - other for one, other in zip(own, theirs, strict=True)])
        if lead.p_value is None or lead.mean <= 0 or lead.p_value >= LEVEL / len(rivals):
            unclear.append(name)
    if rivals and not unclear:
        return f"For {target}, pre-train on {best}: on validation it is clearly ahead of the rest."
    return (
        f"For {target}, validation does not settle it: {best} is the best source, but it is not "
        f"clearly ahead of {', '.join(unclear) or 'anything'}."
    )
