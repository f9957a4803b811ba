"""Who is ahead: the best scores, average ranks, and the tests behind any claim of a difference."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import comb
from statistics import fmean

from graphbench.errors import GraphbenchError
from graphbench.report.entries import Entry, grouped
from graphbench.report.layout import Grid, Label
from graphbench.report.results import Comparison
from graphbench.report.scales import direction, written
from graphbench.report.statistics import MeanEstimate, holm, unpaired

LEVEL = 0.05


@dataclass(frozen=True)
class Difference:
    """Positive where the first of the two is better."""

    estimate: MeanEstimate
    p_holm: float | None  # None where the scores give no test
    paired: bool = True

    @property
    def verdict(self) -> int:
        """1 if clearly better, -1 if clearly worse, and otherwise 0."""
        clear = self.p_holm is not None and self.p_holm < LEVEL
        return (1 if self.estimate.mean > 0 else -1) if clear else 0


Gains = dict[tuple[str, str], Difference]  # by a comparison's key


@dataclass(frozen=True)
class Contest:
    """One method against every other row."""

    method: Label
    picked: bool  # by its scores, and not by the user
    differences: dict[tuple[Label, Label], Difference]


def _printed(entry: Entry) -> float:
    """Higher is better. Scores that print alike tie, so a reader can check bold and ranks."""
    text = written(entry.summary.mean, entry.metric)
    return direction(entry.metric) * float(text.replace(",", ""))


def best(entries: Iterable[Entry]) -> set[Entry]:
    """The best on each question that has several entries."""
    contests = [some for some in grouped(set(entries), lambda e: e.question) if len(some) > 1]
    return {e for some in contests for e in some if _printed(e) == max(map(_printed, some))}


def _ranks(rivals: dict[Label, Entry]) -> dict[Label, float]:
    scores = {row: _printed(each) for row, each in rivals.items()}
    return {
        row: 0.5 + sum((other > score) + (other == score) / 2 for other in scores.values())
        for row, score in scores.items()
    }


def average_ranks(grid: Grid) -> dict[Label, float]:
    """Among the rows with a score in every column, if each column is a question of its own."""
    columns = [found for label in grid.columns if (found := grid.column(label))]
    questions = [{each.question for each in column.values()} for column in columns]
    if any(len(each) > 1 for each in questions) or len(set().union(*questions)) < 2:
        return {}
    whole = [row for row in grid.rows if all(row in column for column in columns)]
    if len(whole) < 2 or "metric" in grid.column_keys:
        return {}
    ranks = [_ranks({row: column[row] for row in whole}) for column in columns]
    return {row: fmean(each[row] for each in ranks) for row in whole}


def _corrected(estimates: Sequence[MeanEstimate], unseen: int = 0) -> list[float | None]:
    """`unseen` further tests count as if they had found nothing, which can only raise a p."""
    p_values = [each.p_value for each in estimates]
    adjusted = iter(holm([p for p in p_values if p is not None] + [1.0] * unseen))
    return [None if p is None else next(adjusted) for p in p_values]


def gains_of(comparisons: Sequence[Comparison]) -> Gains:
    found = {each.key: gain for each in comparisons if (gain := each.gain())}
    adjusted = _corrected(list(found.values()))
    return {key: Difference(found[key], p) for key, p in zip(found, adjusted, strict=True)}


def difference(one: Comparison, other: Comparison) -> Difference:
    """As a gain is measured, on the seeds that both have, if those were split alike."""
    seeds = sorted(one.method.keys() & other.method.keys())
    shapes = [
        [(s.test_share, len(s.values), max(map(len, s.errors), default=0)) for s in samples]
        for samples in ([each.method[seed] for seed in seeds] for each in (one, other))
    ]
    if seeds and shapes[0] == shapes[1] and one.folds == other.folds:
        shared = {seed: one.method[seed] for seed in seeds}
        gain = replace(one, method=shared, others={"other": other.method}, control="other").gain()
        assert gain is not None
        return Difference(gain, None)
    first, second = (one, other)[:: direction(one.metric)]
    return Difference(unpaired(first.estimate(), second.estimate()), None, paired=False)


def contest(grid: Grid, wanted: Sequence[str] = ()) -> Contest:
    """`grid` is methods by questions. Without `wanted`, the method with the best ranks is taken.

    Any pair might then have been the one tested, so the correction is over all the pairs.
    """
    columns = {label: grid.column(label) for label in grid.columns}
    methods = [
        row for row in grid.rows if not row.group and any(row in c for c in columns.values())
    ]
    picked = not wanted and len(methods) > 1
    method = _named(grid, wanted) if wanted else _leader(grid, methods)
    found = {
        (row, label): difference(ours, each.series)
        for label, column in columns.items()
        if method in column and (ours := column[method].series)
        for row, each in column.items()
        if row != method and each.series
    }
    pairs = sum(
        comb(len(column), 2) - comb(sum(bool(row.group) for row in column), 2)
        for column in columns.values()
    )
    estimates = [each.estimate for each in found.values()]
    adjusted = _corrected(estimates, pairs - len(found) if picked else 0)
    tests = {key: replace(found[key], p_holm=p) for key, p in zip(found, adjusted, strict=True)}
    return Contest(method, picked, tests)


def _leader(grid: Grid, methods: Sequence[Label]) -> Label:
    overall, ranks = average_ranks(grid), [_ranks(grid.column(label)) for label in grid.columns]

    def standing(row: Label) -> tuple[int, float]:
        own = [each[row] for each in ranks if row in each]
        return -len(own), overall.get(row, fmean(own))

    return min(methods, key=standing)


def _named(grid: Grid, wanted: Sequence[str]) -> Label:
    """By its whole name, or by any values in it, as typed or as printed."""
    rows = sorted({row for row, _ in grid.scored})
    words = {word.casefold() for word in wanted}

    def words_of(row: Label) -> set[str]:
        typed = [text or f"{number:g}" for _, number, text in row.values]
        return {word.casefold() for word in (*typed, *row.text.split(", "))}

    found = [row for row in rows if row.text.casefold() == ", ".join(wanted).casefold()]
    found = found or [row for row in rows if words <= words_of(row)]
    if len(found) != 1:
        choices = " ".join(f"\"reference='{row.text}'\"" for row in (found or rows)[:12])
        cause = f"{len(found)} rows match" if found else "no row matches"
        raise GraphbenchError(f"reference={','.join(wanted)}: {cause}. Choose from: {choices}")
    return found[0]
