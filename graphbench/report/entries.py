"""Runs as a paper sees them: methods, the questions put to them, and the keys that name each.

A question is a target with its task and metric. Scores compete only within one. A data set brings
its own features and encoder, so a key names a method only if it varies within a question.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from graphbench.errors import GraphbenchError
from graphbench.report.outcome import Outcome
from graphbench.report.results import NAMES, Comparison, Flat, compare, every_series, shown
from graphbench.report.statistics import Summary, summarise

T = TypeVar("T")

METHOD_NAMES = ("pretrain", "encoder", "features", "transfer", "probe", "source")
# Under data and task, but they say how a method trains or how often it is scored.
OF_THE_METHOD = ("data.source", "task.splits", "task.batch_size", "task.negatives")


@dataclass(eq=False)
class Entry:
    """A method or a control on one question."""

    settings: Flat
    series: Comparison | None  # None if its job did not finish
    role: str = ""  # of a control or baseline
    controls: list["Entry"] = field(default_factory=list)
    question: tuple[str, ...] = ()

    @cached_property
    def summary(self) -> Summary:
        assert self.series is not None
        return summarise(self.series.samples())

    @property
    def metric(self) -> str:
        return self.settings["metric"]

    def values(self, keys: Iterable[str]) -> tuple[str, ...]:
        return tuple(shown(self.settings, key) for key in keys)


@dataclass(frozen=True)
class Entries:
    methods: list[Entry]
    method_keys: list[str]
    question_keys: list[str]
    control_keys: dict[str, list[str]]  # by role

    @property
    def finished(self) -> list[Entry]:
        return [each for each in self.methods if each.series]


def grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def varies(groups: Iterable[Sequence[Entry]], key: str) -> bool:
    """Within any group, among the entries that have the key."""
    return any(len({shown(e.settings, key) for e in g if key in e.settings}) > 1 for g in groups)


def keys_of(entries: Iterable[Entry]) -> list[str]:
    return list(dict.fromkeys(key for each in entries for key in each.settings))


def entries_of(
    outcomes: Sequence[Outcome], unfinished: Sequence[Flat] = (), metrics: Sequence[str] = ()
) -> Entries:
    """Without `metrics`, each question has its leading one."""
    methods = _finished(outcomes)
    methods += _unfinished(unfinished, methods)
    _name_targets_apart(methods)
    question_keys = _question_keys(methods)
    methods = _with_metrics(methods, question_keys, metrics)
    question_keys += ["metric"] * (len(metrics) > 1)
    for method in methods:
        for each in (method, *method.controls):
            each.question = method.values(question_keys)
    return Entries(methods, _method_keys(methods), question_keys, _control_keys(methods))


def _entry(series: Comparison, role: str = "") -> Entry:
    settings = series.settings | {"metric": series.metric}
    if settings["probe"] == "none":  # follows from the transfer mode
        del settings["probe"]
    return Entry(settings, series, role)


def _finished(outcomes: Sequence[Outcome]) -> list[Entry]:
    methods = {each.key: _entry(each) for each in compare(outcomes)}
    alone = {each.key: each for each in every_series(outcomes)}
    jobs = defaultdict(list)
    for key, each in methods.items():
        jobs[each.values([*NAMES, "metric"])].append(alone[key].method)
    for outcome in outcomes:
        own, *others = (
            {(s.settings["target"], s.settings.get("data.target"), s.metric): s.key for s in some}
            for some in (compare([replace(outcome, arms=[arm])]) for arm in outcome.arms)
        )
        for arm, keys in zip(outcome.arms[1:], others, strict=True):
            for place in own.keys() & keys.keys():
                series, controls = alone[keys[place]], methods[own[place]].controls
                control = _entry(series, arm.role)
                # A control that was also run as a job is shown once, as that job.
                is_job = series.method in jobs[control.values([*NAMES, "metric"])]
                if not is_job and all(each.role != arm.role for each in controls):
                    controls.append(control)
    return list(methods.values())


def _unfinished(jobs: Sequence[Flat], finished: Sequence[Entry]) -> list[Entry]:
    """A job's settings hold names and paths as typed, so finished siblings say what they became."""

    def sibling(flat: Flat, key: str, value: object) -> Flat:
        same = (e.settings for e in finished if e.settings["data"] == flat["data"])
        return next((settings for settings in same if settings.get(key) == value), {})

    def names(value: object) -> list[str]:
        return [str(each) for each in (value if isinstance(value, list) else [value]) if each]

    entries, known = [], keys_of(finished)
    for flat in jobs:
        typed = flat.get("data.source")
        source = sibling(flat, "data.source", typed).get("source")
        usual = [e.settings["target"] for e in finished if e.settings["data"] == flat["data"]]
        for target in dict.fromkeys(names(flat.get("data.target")) or usual or [flat["data"]]):
            found = sibling(flat, "data.target", target) or {"target": Path(target).stem}
            settings = {key: flat[key] for key in known if key in flat and key != "data.target"}
            settings |= {key: found[key] for key in ("target", "data.target") if key in found}
            stems = [Path(each).stem for each in names(typed)]
            settings["source"] = source or "+".join(stems) or settings["target"]
            entries.append(Entry(settings, None))
    return entries


def _name_targets_apart(methods: Sequence[Entry]) -> None:
    for namesakes in grouped(methods, lambda each: each.settings["target"]):
        if varies([namesakes], "data") or varies([namesakes], "data.target"):
            for settings in (each.settings for each in namesakes):
                in_full = f"{settings['data']}/{settings['target']}"
                settings["target"] = settings.get("data.target", in_full)


def _separating(
    groups: Sequence[list[Entry]],
    keys: Iterable[str],
    clash: Callable[[list[Entry]], bool] = lambda group: len(group) > 1,
) -> tuple[list[str], list[list[Entry]]]:
    """The keys that split groups which the earlier keys left clashing, and those still clashing.

    So a key that only follows another, as one objective's learning rate does, is not among them.
    """
    chosen, groups = [], list(filter(clash, groups))
    for key in keys:
        if varies(groups, key):
            chosen.append(key)
            groups = list(filter(clash, split(groups, [key])))
    return chosen, groups


def split(groups: Iterable[list[Entry]], keys: Sequence[str]) -> list[list[Entry]]:
    return [part for group in groups for part in grouped(group, lambda each: each.values(keys))]


def _question_keys(methods: list[Entry]) -> list[str]:
    names = ["target", "task"] if varies([methods], "task") else ["target"]
    keys = [
        key
        for key in keys_of(methods)
        if key.startswith(("task.", "data.")) and not key.startswith(OF_THE_METHOD)
    ]
    keys = [*names, *_separating(split([methods], names), keys)[0]]
    return [key for key in keys if key != "task" or varies(split([methods], ["target"]), key)]


def _with_metrics(methods: list[Entry], keys: list[str], metrics: Sequence[str]) -> list[Entry]:
    known = dict.fromkeys(each.metric for each in methods if each.series)
    for metric in metrics:
        if metric not in known:
            raise GraphbenchError(f"metric={metric}: no run has it. They have {', '.join(known)}.")
    kept = []
    for rivals in split([methods], keys):
        scored = [each.series for each in rivals if each.series]
        leading = next((each.metric for each in scored if each.headline), next(iter(known)))
        for metric in metrics or [leading]:
            if found := [each for each in rivals if each.series and each.metric == metric]:
                kept += found
            if found or not scored:
                holes = (each.settings for each in rivals if not each.series)
                kept += [Entry(settings | {"metric": metric}, None) for settings in holes]
    return kept


def _other_keys(entries: Sequence[Entry]) -> list[str]:
    """A hash of the files names nothing that a setting can."""
    keys = [key for key in keys_of(entries) if key not in (*NAMES, "metric")]
    return sorted(keys, key=lambda key: key == "content")


def _method_keys(methods: list[Entry]) -> list[str]:
    rivals = grouped(methods, lambda each: each.question)
    names = [key for key in METHOD_NAMES if varies(rivals, key)]
    if "pretrain" not in names:
        pretrains = any(each.settings["pretrain"] != "none" for each in methods)
        names = list(dict.fromkeys(["pretrain" if pretrains else "encoder", *names]))
    keys, clashing = _separating(split(rivals, names), _other_keys(methods))
    # What is left differs by a key that only some have, as runs of two versions may.
    for key in _other_keys(methods):
        finished = [[each for each in group if each.series] for group in clashing]
        if len(parts := split(finished, [key])) > sum(map(bool, finished)):
            keys, clashing = [*keys, key], parts
    return [*names, *dict.fromkeys(keys)]


def _control_keys(methods: list[Entry]) -> dict[str, list[str]]:
    """A control carries its job's settings, but only those that change its scores name it."""

    def clash(group: list[Entry]) -> bool:
        scores = [each.series.method for each in group if each.series]
        fullest = max(scores, key=len)
        return any(fullest.get(seed) != each[seed] for each in scores for seed in each)

    keys = {}
    controls = [control for method in methods for control in method.controls]
    for some in grouped(controls, lambda each: each.role):
        others = [key for key in _other_keys(some) if not key.startswith("data.source")]
        order = [*METHOD_NAMES[:-1], *(k for k in others if k != "content"), "source", "content"]
        if some[0].settings["features"] == "none":  # a baseline, which no mode fine-tunes
            order.sort(key=lambda key: not key.startswith("task."))
        keys[some[0].role] = _separating(grouped(some, lambda e: e.question), order, clash)[0]
    return keys
