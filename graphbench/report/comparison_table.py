"""The table that ends a run: each method, its controls, and the paired gain."""

from collections.abc import Sequence

from graphbench.report.results import Comparison, identify, shown
from graphbench.report.scales import units_note, written
from graphbench.report.statistics import MeanEstimate, Summary, summarise
from graphbench.report.table import Table

MISSING = "-"
CHANCE_MARGIN = 0.55
LEAST_CHANGE = 0.002  # of a score


def score_text(summary: Summary, metric: str) -> str:
    spread = "" if summary.std is None else f" ± {written(summary.std, metric, summary.mean)}"
    return f"{written(summary.mean, metric)}{spread}"


def gain_text(gain: MeanEstimate | None, metric: str) -> str:
    if gain is None:
        return MISSING
    values = [gain.mean, *(gain.interval or ())]
    mean, *bounds = (written(each, metric, max(map(abs, values)), "+") for each in values)
    return f"{mean} [{', '.join(bounds)}]" if bounds else mean


def comparison_table(comparisons: Sequence[Comparison], notes: Sequence[str] = ()) -> Table:
    shared, labels = identify([each.settings for each in comparisons])
    roles = list(dict.fromkeys(role for each in comparisons for role in each.others))
    metrics = list(dict.fromkeys(each.metric for each in comparisons))
    controls = list(dict.fromkeys(each.control for each in comparisons if each.control))
    counts = {len(each.samples()) for each in comparisons}

    columns: dict[str, list[str]] = {
        key: [shown(c.settings, key) for c in comparisons] for key in labels
    }
    if len(metrics) > 1:
        columns["metric"] = [each.metric for each in comparisons]
    text_columns = len(columns)
    columns[metrics[0] if len(metrics) == 1 else "score"] = [
        score_text(summarise(each.samples()), each.metric) for each in comparisons
    ]
    if len(counts) > 1:
        columns["n"] = [str(len(each.samples())) for each in comparisons]
    for role in roles:
        columns[role if role not in columns else f"{role} alone"] = [
            written(summarise(c.samples(role)).mean, c.metric) if role in c.others else MISSING
            for c in comparisons
        ]
    if controls:
        heading = f"gain over {controls[0]}" if len(controls) == 1 else "gain over first control"
        columns[heading] = [gain_text(each.gain(), each.metric) for each in comparisons]

    return Table(
        " ".join(f"{name}={value}" for name, value in shared.items()),
        list(columns),
        [list(row) for row in zip(*columns.values(), strict=True)],
        text_columns,
        notes=[
            _legend(comparisons, counts, bool(controls)) + units_note(metrics),
            *warnings_on(comparisons),
            *notes,
        ],
    )


def warnings_on(comparisons: Sequence[Comparison]) -> list[str]:
    return [*_near_chance(comparisons), *_unchanged(comparisons)]


def _near_chance(comparisons: Sequence[Comparison]) -> list[str]:
    """The margin allows for taking the best of several columns."""
    clear: dict[str, bool] = {}
    for each in (c for c in comparisons if c.metric == "auroc"):
        summaries = [each.estimate(role) for role in (None, *each.others)]
        lowest = max(s.interval[0] if s.interval else s.mean for s in summaries)
        target = each.settings["target"]
        clear[target] = clear.get(target, False) or lowest > CHANCE_MARGIN
    stuck = [target for target, is_clear in clear.items() if not is_clear]
    where = "any target" if len(stuck) == len(clear) else ", ".join(stuck)
    note = f"NOTHING CLEARLY BEATS CHANCE on {where}: no AUROC is safely above 55; chance is 50."
    return [note] if stuck else []


def _unchanged(comparisons: Sequence[Comparison]) -> list[str]:
    """A loss can fall while only the objective's own weights learn."""
    places = [
        f"{each.settings['pretrain']} on {each.settings['target']}"
        for each in comparisons
        if each.headline and each.control == "untrained" and len(each.differences()) > 1
        if max(map(abs, each.differences())) < LEAST_CHANGE
    ]
    note = (
        f"Pre-training changed nothing for {', '.join(dict.fromkeys(places))}: every score is "
        f"within {100 * LEAST_CHANGE:g} points of the untrained encoder's."
    )
    return [note] if places else []


def _legend(comparisons: Sequence[Comparison], counts: set[int], has_gain: bool) -> str:
    units = " or ".join(sorted({"folds" if each.over_folds else "seeds" for each in comparisons}))
    if counts == {1}:
        return "Percent, from one seed, so there is no interval."
    count = min(counts) if len(counts) == 1 else "n"
    legend = f"Percent; mean ± standard deviation over {count} {units}."
    if has_gain:
        legend += (
            f" The gain is paired; its 95% interval covers the luck of {units} and test items."
        )
    if any((gain := each.gain()) and not gain.interval for each in comparisons):
        legend += " A gain has none where the scores are too few or too alike to give one."
    return legend
