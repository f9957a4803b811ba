"""`tune=`: within each split, the candidate with the best validation score stands for them all.

Each candidate is an ordinary job, so any launcher can run it. The controls are chosen likewise,
each by its own validation scores.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from graphbench.config.settings import Settings, key_of, within
from graphbench.errors import GraphbenchError, suggest
from graphbench.experiment.job import METHOD
from graphbench.experiment.store import key_for
from graphbench.report.outcome import Arm, Outcome, Score
from graphbench.report.results import shown

CANDIDATE_FILE = "candidate.json"  # not run.json, so that no report shows a candidate's test score
TUNABLE = (
    "features",
    "encoder",
    "pretrain",
    "transfer",
    "probe",
    "recipe",
    "experiment",
    "data.source",
    "task.batch_size",
    "corpus",
    "checkpoint",
)
MOST_NAMED = 4


def choice_of(settings: Settings) -> str:
    """The overrides that tell a job from the other candidates."""
    return " ".join(each for each in settings.overrides if key_of(each) in settings.tuned_keys)


def group_of(settings: Settings) -> str:
    """The same for the candidates of one choice."""
    others = [each for each in settings.overrides if key_of(each) not in settings.tuned_keys]
    return key_for(sorted(others))[:10]


def check_tuning(jobs: Sequence[Settings]) -> None:
    values: dict[str, set[str]] = defaultdict(set)
    for override in (each for job in jobs for each in job.overrides):
        values[key_of(override)].add(override)
    swept = [key for key, some in values.items() if len(some) > 1]
    if "tune" in swept:
        raise GraphbenchError("tune cannot be swept. Write its keys as a list: tune=[one,other].")
    for key in jobs[0].tuned_keys:
        if key not in swept:
            advice = suggest(key, swept) if swept else f"Sweep it, as in -m {key}=A,B."
            raise GraphbenchError(f"tune: {key} does not have several values. {advice}")
        if not any(within(key, prefix) for prefix in TUNABLE):
            raise GraphbenchError(
                f"tune: {key} is no setting of the method, and cannot be chosen on validation."
            )
    first: dict[str, Settings] = {}
    for job in jobs:
        other = first.setdefault(group_of(job), job)
        free = {"source": None, "batch_size": None}
        asked = [each.task | each.data | free for each in (job, other)]
        if differing := [key for key in asked[0] if asked[0][key] != asked[1].get(key)]:
            raise GraphbenchError(
                f"tune: {choice_of(other)} and {choice_of(job)} differ in their data or task "
                f"({differing[0]}), so they would not share splits. Give that setting yourself."
            )


@dataclass(frozen=True)
class Tuned:
    outcome: Outcome
    choices: pd.DataFrame  # role, target, seed, split, choice, validation


def tuned(candidates: Mapping[str, Outcome], job: str = "") -> Tuned:
    """`candidates` are by `choice_of`, and a tie goes to the first. `job` tells groups apart."""
    fullest = max(candidates.values(), key=lambda each: each.controls)
    arms, rows = [], []
    for role in (arm.role for arm in fullest.arms):
        pool = {name: arm for name, each in candidates.items() if (arm := _arm(each, role))}
        by_name = {name: {_place(s): s for s in arm.scores} for name, arm in pool.items()}
        scores, seen = [], set()
        for place in by_name[next(iter(pool))]:
            rivals = [each[place] for each in by_name.values()]
            validation = np.array([each.validation.values for each in rivals if each.validation])
            best = np.nan_to_num(validation, nan=-np.inf).argmax(0)
            scores.append(_mixed(rivals, best))
            if role in (each.role for each in fullest.arms[: fullest.controls + 1]):
                if place[:3] not in seen:  # every metric of a split has the same choice
                    rows += [
                        (role, place[0], place[2], split, list(pool)[i], validation[i, split])
                        for split, i in enumerate(best)
                    ]
                seen.add(place[:3])
        arms.append(Arm(role, _merged([arm.settings for arm in pool.values()]), scores))

    choices = pd.DataFrame(
        rows, columns=["role", "target", "seed", "split", "choice", "validation"]
    )
    outcome = replace(
        fullest,
        arms=arms,
        notes=[
            *_notes(choices, job),
            *dict.fromkeys(n for o in candidates.values() for n in o.notes),
        ],
        reused=sum(each.reused for each in candidates.values()),
        computed=sum(each.computed for each in candidates.values()),
    )
    return Tuned(outcome.defined(), choices.assign(job=job) if job else choices)


def _arm(outcome: Outcome, role: str) -> Arm | None:
    """Under other transfer modes, the control without pre-training has other names."""
    same = ("untrained", "scratch") if role in ("untrained", "scratch") else (role,)
    return next((arm for arm in outcome.arms if arm.role in same), None)


def _place(score: Score) -> tuple[str, str, int, str]:
    return score.target, score.path, score.seed, score.metric


def _mixed(rivals: Sequence[Score], best: np.ndarray) -> Score:
    """Each split's values from its own best rival."""
    contents = sorted({each.content for each in rivals})
    return replace(
        rivals[0],
        values=[rivals[i].values[split] for split, i in enumerate(best)],
        errors=[rivals[i].errors[split] for split, i in enumerate(best)],
        content=contents[0] if len(contents) == 1 else key_for(contents)[:8],
        validation=None,
    )


def _merged(rows: Sequence[dict[str, Any]]) -> dict[str, Any]:
    merged = {}
    for key in dict.fromkeys(key for row in rows for key in row):
        having = [row for row in rows if key in row]
        values = list(dict.fromkeys(shown(row, key) for row in having))
        merged[key] = having[0][key] if len(values) == 1 else f"tuned({','.join(values)})"
    return merged


def _notes(choices: pd.DataFrame, job: str) -> list[str]:
    notes = []
    for target, some in choices[choices.role == METHOD].groupby("target", sort=False):
        counts = Counter(some.choice).most_common()
        parts = [f"{choice} in {count}" for choice, count in counts[:MOST_NAMED]]
        others = ", and others" if len(counts) > MOST_NAMED else ""
        where = f"the {len(some)} splits of {target}" + (f" under {job}" if job else "")
        notes.append(f"Chosen on validation in {where}: {', '.join(parts)}{others}.")
    return notes
