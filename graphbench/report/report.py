"""A report over any runs, in a paper's shape: what was found, then its tables and figures."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from graphbench.files import write_text
from graphbench.report.document import save_document
from graphbench.report.entries import Entries, entries_of
from graphbench.report.findings import findings
from graphbench.report.layout import Grid, arrange
from graphbench.report.names import listed
from graphbench.report.outcome import Outcome
from graphbench.report.page import Plot, save_page
from graphbench.report.results import (
    NAMES,
    Comparison,
    Flat,
    compare,
    long_form,
    shown,
    telling_keys,
)
from graphbench.report.score_tables import contest_table, gains_table, scores_table
from graphbench.report.standings import Contest, Gains, contest, gains_of
from graphbench.report.table import save_csv, save_tables

FILES = (
    *("results.csv", "tests.csv", "comparisons.csv", "table.md", "table.tex"),
    *("report.html", "report.tex", "tables", "plots"),
)
ALARM = re.compile(r"[A-Z-]+ [A-Z]+ [A-Z]+\b")  # a note in capitals belongs with the findings
DRAWN = ".drawn.json"  # what the figures were drawn from, and their captions


@dataclass(frozen=True)
class Shape:
    """What conf/command/report.yaml describes. Empty is the default."""

    rows: Sequence[str] = ()
    columns: Sequence[str] = ()
    metrics: Sequence[str] = ()
    reference: Sequence[str] = ()


def save_report(
    outcomes: Sequence[Outcome], unfinished: Sequence[Flat], out: Path, shape: Shape
) -> str:
    """Returns the report as text. Tests, findings and figures are of the first metric."""
    comparisons = compare(outcomes)
    gains = gains_of(comparisons)
    known = list(dict.fromkeys(each.metric for each in comparisons))
    metrics = shape.metrics or (known if "metric" in (*shape.rows, *shape.columns) else ())
    entries = entries_of(outcomes, unfinished, shape.metrics[:1])
    tabled = entries_of(outcomes, unfinished, metrics) if len(metrics) > 1 else entries
    (grid,) = arrange(entries)
    against = contest(grid, shape.reference)

    scores = [scores_table(g, tabled, gains) for g in arrange(tabled, shape.rows, shape.columns)]
    tables = {f"scores-{i}".removesuffix("-1"): each for i, each in enumerate(scores, start=1)}
    tests = {"gains": gains_table(grid, gains), "comparisons": contest_table(grid, against)}
    tables |= {name: table for name, table in tests.items() if table}
    found = findings(grid, entries, against, gains)
    if unfinished:
        found.append(f"Jobs that failed or never ran: {len(unfinished)}. Run their command again.")
    said = list(dict.fromkeys(note for each in outcomes for note in each.notes))
    found += filter(ALARM.match, said)
    notes = [*_left_out(comparisons, tabled), *(note for note in said if note not in found)]

    save_csv(long_form(outcomes), out / "results.csv")
    save_csv(_tests_frame(comparisons, gains), out / "tests.csv")
    save_csv(_contest_frame(grid, against), out / "comparisons.csv")
    save_tables(list(tables.values()), out, [*notes, *found])
    plots = _plots(entries, gains, out / "plots")
    save_document(found, tables, plots, notes, out)
    rest = list(tables.values())[len(scores) :]
    save_page(found, [*scores, *plots[:1], *rest, *plots[1:]], notes, out / "report.html")
    texts = [*(table.text() for table in tables.values()), "\n".join(notes)]
    return "\n\n".join(filter(None, [*texts, "\n- ".join(["What was found:", *found])]))


def _left_out(comparisons: Sequence[Comparison], tabled: Entries) -> list[str]:
    used = [each.series for each in tabled.methods if each.series]
    notes = []
    for key, note in (
        (lambda each: each.settings["target"], "Left out, for lack of that metric: {}."),
        (lambda each: each.metric, "For {}, use graphbench report metric=NAME."),
    ):
        if absent := sorted(set(map(key, comparisons)) - set(map(key, used))):
            notes.append(note.format(listed(absent, most=12)))
    return notes


def _plots(entries: Entries, gains: Gains, folder: Path) -> list[Plot]:
    """A finished sweep that is run again finds them drawn, and so never loads matplotlib."""
    code = [path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("*.py"))]
    data = [[e.settings, e.series, e.controls] for e in entries.finished]
    keys = entries.method_keys, entries.question_keys
    digest = hashlib.sha256(json.dumps([code, data, keys], default=vars).encode()).hexdigest()
    try:
        drawn, captions = json.loads((folder / DRAWN).read_text(encoding="utf-8"))
    except (FileNotFoundError, ValueError):
        drawn, captions = None, {}
    plots = [Plot(folder / Path(name).name, caption) for name, caption in captions.items()]
    files = [plot.path.with_suffix(suffix) for plot in plots for suffix in (".png", ".pdf")]
    if drawn == digest and all(path.is_file() for path in files):
        return plots

    from graphbench.report.score_plots import save_plots

    for path in (folder / DRAWN, *files):
        path.unlink(missing_ok=True)
    plots = save_plots(entries, gains, folder)
    write_text(folder / DRAWN, json.dumps([digest, {p.path.name: p.caption for p in plots}]))
    return plots


def _tests_frame(comparisons: Sequence[Comparison], gains: Gains) -> pd.DataFrame:
    tested = [c for c in comparisons if c.key in gains and gains[c.key].p_holm is not None]
    keys = dict.fromkeys([*NAMES, *telling_keys([each.settings for each in tested])])
    rows = []
    for each in tested:
        gain, p_holm = gains[each.key].estimate, gains[each.key].p_holm
        numbers = [gain.mean, *(gain.interval or ()), len(each.differences()), gain.p_value, p_holm]
        rows.append(
            [*(shown(each.settings, key) for key in keys), each.metric, each.control, *numbers]
        )
    return pd.DataFrame(
        rows, columns=[*keys, "metric", "control", "gain", "low", "high", "n", "p", "p_holm"]
    )


def _contest_frame(grid: Grid, against: Contest) -> pd.DataFrame:
    rows = [
        [
            *(against.method.text, row.text, column.text, grid.cells[row, column].metric),
            *(each.estimate.mean, *(each.estimate.interval or (None, None))),
            *(each.paired, each.estimate.p_value, each.p_holm),
        ]
        for (row, column), each in against.differences.items()
    ]
    names = ["method", "other", "target", "metric"]
    return pd.DataFrame(
        rows, columns=[*names, "difference", "low", "high", "paired", "p", "p_holm"]
    )
