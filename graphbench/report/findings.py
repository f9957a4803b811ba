"""What a report found, in sentences. Only a corrected test lets one say "clearly"."""

from collections import Counter
from collections.abc import Iterable

from graphbench.report.comparison_table import gain_text, warnings_on
from graphbench.report.entries import Entries
from graphbench.report.layout import Grid, Label
from graphbench.report.names import listed, metric_name
from graphbench.report.scales import ERRORS, written
from graphbench.report.standings import LEVEL, Contest, Difference, Gains, average_ranks, best


def findings(grid: Grid, entries: Entries, contest: Contest, gains: Gains) -> list[str]:
    """`grid` is methods by questions."""
    tests = [*_against(contest), *_transfer(grid, gains, False), *_transfer(grid, gains, True)]
    untested = "No difference could be tested: that takes rivals, two seeds and unequal scores."
    found = [*_leaders(grid), *(tests or [untested])]
    if contest.picked and any("." in key for key in entries.method_keys):
        found.append(
            "The best of several settings looks better than it is, since test scores picked it. "
            "To choose one, name its key in tune=."
        )
    return [*found, *warnings_on([each.series for each in entries.methods if each.series])]


def _names(rows: list[Label]) -> str:
    return listed([row.text for row in sorted(set(rows))], most=4)


def _leaders(grid: Grid) -> list[str]:
    top = best(grid.scored.values())
    winners = {place: each for place, each in grid.scored.items() if each in top}
    columns = sorted({column for _, column in winners})
    if ranks := average_ranks(grid):
        first = [row for row in ranks if ranks[row] == min(ranks.values())]
        won = len({column for row, column in winners if row in first})
        return [
            f"Best average rank: {_names(first)} ({ranks[first[0]]:.2f} among {len(ranks)}), with "
            f"the best score in {won} of {len(columns)} cases."
        ]
    if len(columns) == 1:
        each = next(iter(winners.values()))
        return [
            f"Best {metric_name(each.metric)} on {columns[0].text}: "
            f"{_names([row for row, _ in winners])} ({written(each.summary.mean, each.metric)})."
        ]
    wins = Counter(row for row, _ in winners)
    first = [row for row in wins if wins[row] == max(wins.values())]
    return [
        f"Best most often, in {wins[row]} of {len(columns)} cases: {_names(first)}."
        for row in first[:1]
    ]


def _against(contest: Contest) -> list[str]:
    tested = {place: each for place, each in contest.differences.items() if each.p_holm is not None}
    if not tested:
        return []
    wins, losses = ([row for (row, _), d in tested.items() if d.verdict == v] for v in (1, -1))
    sentence = (
        f"Of {_counted(len(tested), 'comparison')} with the other rows, {contest.method.text} "
        f"clearly wins {len(wins) or 'none'} and clearly loses {len(losses) or 'none'}."
    )
    for rows, what in ((wins, "It wins against"), (losses, "It loses to")):
        sentence += f" {what} {_names(rows)}." * bool(rows)
    return [sentence + _uncorrected(tested.values())]


def _uncorrected(tests: Iterable[Difference]) -> str:
    """A reader sees intervals that exclude zero, and should be told why they do not count."""
    lost = sum(not each.verdict and (each.estimate.p_value or 0) < LEVEL for each in tests)
    sentence = f" {_counted(lost, 'other difference')} would be clear alone, but not among so many."
    return sentence * bool(lost)


def _transfer(grid: Grid, gains: Gains, features: bool) -> list[str]:
    """A job with no untrained form has the `features` as its control, and transfers nothing."""
    tested = {
        place: gain
        for place, each in sorted(grid.scored.items())
        if each.series and (each.series.control == "features") == features
        if (gain := gains.get(each.series.key)) and gain.p_holm is not None
    }
    if not tested:
        return []
    helps, hurts = (sum(each.verdict == v for each in tested.values()) for v in (1, -1))
    subject = (
        "the input features alone, the encoder"
        if features
        else "the same job without what was transferred, transfer"
    )
    sentence = (
        f"Against {subject} clearly helps in "
        f"{helps or 'none'} of "
        f"{_counted(len(tested), 'case')} and clearly hurts in {hurts or 'none'}."
    )
    # Errors are in each target's own units, so their sizes do not compare.
    if clear := [p for p in tested if tested[p].verdict > 0 and grid.cells[p].metric not in ERRORS]:
        row, column = place = max(clear, key=lambda place: tested[place].estimate.mean)
        size = gain_text(tested[place].estimate, grid.cells[place].metric)
        sentence += f" The largest clear gain is {size} points, by {row.text} on {column.text}."
    return [sentence + _uncorrected(tested.values())]


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
