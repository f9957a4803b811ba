"""A report over any runs: a grid of scores for each task and metric, and the paired tests."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from graphbench.report.comparison_plot import plot_comparisons
from graphbench.report.comparison_table import gain_text, score_text
from graphbench.report.outcome import Outcome
from graphbench.report.page import save_page
from graphbench.report.results import (
    NAMES,
    Comparison,
    Flat,
    best_rows,
    compare,
    every_series,
    identify,
    long_form,
    shown,
    telling_keys,
)
from graphbench.report.scales import units_note
from graphbench.report.statistics import holm, summarise
from graphbench.report.table import Table, save_csv, save_tables

LEVEL = 0.05
GRID_LEGEND = (
    "Percent; mean ± standard deviation (n seeds, or folds of one seed). * differs from its "
    f"control at {LEVEL} after Holm's correction. The files show the best of each column in bold."
)
TESTS_LEGEND = (
    "Two-sided paired tests that cover the luck of the seeds and of the test items. Holm's "
    "correction is over all of them."
)


def save_report(outcomes: Sequence[Outcome], unfinished: Sequence[Flat], out: Path) -> list[Table]:
    comparisons = compare(outcomes)
    gains = [(each, gain) for each in comparisons if (gain := each.gain()) and gain.interval]
    tested, p_values = [each for each, _ in gains], [gain.p_value or 0 for _, gain in gains]
    adjusted = holm(p_values)
    significant = {each.key for each, p in zip(tested, adjusted, strict=True) if p < LEVEL}

    by_question = defaultdict(list)
    for series in every_series(outcomes):
        by_question[series.settings["data"], series.settings["task"], series.metric].append(series)
    tables = [
        grid(
            some,
            [flat for flat in unfinished if (flat["data"], flat["task"]) == key[:2]],
            significant,
        )
        for key, some in by_question.items()
    ]
    tables[-1].notes.extend(dict.fromkeys(note for each in outcomes for note in each.notes))
    if unfinished:
        tables[-1].notes.append(
            f"Jobs that failed or never ran: {len(unfinished)}. Run their command again."
        )

    frame = tests_frame(tested, p_values, adjusted)
    if tested:
        tables.append(tests_table(tested, frame))
    plots = []
    for index, key in enumerate(dict.fromkeys(key[:2] for key in by_question), start=1):
        plots.append(out / "plots" / f"scores{index}.png")
        plot_comparisons(
            [c for c in comparisons if (c.settings["data"], c.settings["task"]) == key], plots[-1]
        )

    save_csv(long_form(outcomes), out / "results.csv")
    save_csv(frame, out / "tests.csv")
    save_tables(tables, out)
    save_page(tables, plots, out / "report.html")
    return tables


def grid(
    series: Sequence[Comparison], unfinished: Sequence[Flat], significant: set[tuple[str, str]]
) -> Table:
    """A row a method or control, and a column a target."""
    known = [each.settings for each in series]
    absent = [_like(flat, known) for flat in unfinished]
    shared, keys = identify([*known, *absent])
    keys = [key for key in keys if key not in ("target", "data.target")]
    paths: dict[str, set[str]] = defaultdict(set)
    for settings in known:
        paths[settings["target"]].add(settings.get("data.target", ""))

    best = best_rows(series)
    columns: dict[str, None] = {}
    rows: dict[tuple[str, ...], dict[str, tuple[str, bool]]] = defaultdict(dict)
    for index, each in enumerate(series):
        name, summary = each.settings["target"], summarise(each.samples())
        column = str(each.settings.get("data.target", name) if len(paths[name]) > 1 else name)
        text = f"{score_text(summary, each.metric)} ({summary.n})" + (
            "*" if each.key in significant else ""
        )
        rows[tuple(shown(each.settings, key) for key in keys)][column] = text, index in best
        columns[column] = None
    for settings in absent:
        rows.setdefault(tuple(shown(settings, key) for key in keys), {})

    cells = [
        [*label, *(found.get(c, ("missing",))[0] for c in columns)] for label, found in rows.items()
    ]
    bold = {
        (r, len(keys) + c)
        for r, found in enumerate(rows.values())
        for c, column in enumerate(columns)
        if column in found and found[column][1]
    }
    title = f"{series[0].metric}: " + " ".join(f"{name}={value}" for name, value in shared.items())
    legend = GRID_LEGEND + units_note([series[0].metric])
    return Table(title, [*keys, *columns], cells, len(keys), bold, [legend])


def _like(flat: Flat, known: Sequence[Flat]) -> Flat:
    """An unfinished job's settings, in the form that its finished siblings have."""
    source = flat.get("data.source")
    sibling = next(
        (each for each in known if each.get("data.source") == source), {"source": str(source)}
    )
    seen = {key for each in known for key in each} - {"data.target"}
    own = {key: value for key, value in flat.items() if key in seen}
    top_level = {
        key: value for key, value in known[0].items() if key not in NAMES and "." not in key
    }
    return {**top_level, **own, "source": sibling["source"], "target": known[0]["target"]}


def tests_frame(
    tested: Sequence[Comparison], p_values: list[float], adjusted: list[float]
) -> pd.DataFrame:
    keys = dict.fromkeys([*NAMES, *telling_keys([each.settings for each in tested])])
    rows = []
    for each, p, corrected in zip(tested, p_values, adjusted, strict=True):
        gain = each.gain()
        assert gain is not None
        numbers = [gain.mean, *(gain.interval or ()), len(each.differences()), p, corrected]
        rows.append(
            [*(shown(each.settings, key) for key in keys), each.metric, each.control, *numbers]
        )
    return pd.DataFrame(
        rows, columns=[*keys, "metric", "control", "gain", "low", "high", "n", "p", "p_holm"]
    )


def tests_table(tested: Sequence[Comparison], frame: pd.DataFrame) -> Table:
    keys = [*identify([each.settings for each in tested])[1], "metric", "control"]
    rows = [
        [
            *(row[key] for key in keys),
            gain_text(each.gain(), each.metric),
            str(row["n"]),
            f"{row['p']:.2g}",
            f"{row['p_holm']:.2g}",
        ]
        for each, (_, row) in zip(tested, frame.iterrows(), strict=True)
    ]
    header = [*keys, "gain [95%]", "n", "p", "p (Holm)"]
    legend = TESTS_LEGEND + units_note(each.metric for each in tested)
    return Table(
        "Paired gains over the control, in points", header, rows, len(keys), notes=[legend]
    )
