"""A report's tables: the scores, the gains over the controls, and one method against the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from graphbench.report.comparison_table import MISSING, gain_text, score_text
from graphbench.report.entries import METHOD_NAMES, Entries, Entry, grouped, keys_of, split, varies
from graphbench.report.layout import Grid, Label, label_of
from graphbench.report.names import capitalised, key_name, listed, metric_name, phrase, role_name
from graphbench.report.results import shown
from graphbench.report.scales import ERRORS
from graphbench.report.standings import LEVEL, Contest, Difference, Gains, average_ranks, best
from graphbench.report.table import Table

Place = tuple[Label, Label]

MARKS = {1: "*", -1: "†", 0: ""}
MOST_INTERVALS = 5  # that fit across a page
RANK = "Avg. rank"
COVERAGE = "A 95% interval covers the luck of the seeds and of the test items, for its case alone."
# A reader would assume these, so a caption names any other value.
ASSUMED = {"task.shots": None, "task.evaluate_on": "test"}


def scores_table(grid: Grid, entries: Entries, gains: Gains) -> Table:
    scored = grid.scored
    counts = {place: _count(each) for place, each in scored.items()}
    by_question = grouped(scored, lambda place: scored[place].question)
    uneven = any(len({counts[place] for place in some}) > 1 for some in by_question)
    texts = {
        place: score_text(each.summary, each.metric) + (f" ({each.summary.n})" if uneven else "")
        for place, each in scored.items()
    }
    holes = ((row, column) for row in grid.rows for column in grid.columns)
    texts = {place: "missing" for place in holes if not place[0].group + place[1].group} | texts
    top = best(scored.values())
    tests = {
        p: gains[e.series.key] for p, e in scored.items() if e.series and e.series.key in gains
    }
    table = _table(grid, grid.rows, texts, tests, {p for p, each in scored.items() if each in top})

    legend = [_spread(list(scored.values()), entries, uneven)]
    if top:
        legend.append("The best score on each target is bold.")
    if table.marks:
        legend.append(marks_legend(f"than its control ({_controls(grid, gains)})"))
    for across, ranked in ((True, grid), (False, grid.transposed())):
        if ranks := average_ranks(ranked):
            _add_ranks(table, [ranks.get(each) for each in ranked.rows], across)
            partial = ", among those with every score" * (len(ranks) < len(ranked.rows))
            legend.append(f"Rank 1 is best{partial}.")
    title = capitalised(metrics_title(grid)) + (f": {grid.title}" if grid.title else "")
    return replace(table, title=title, notes=[" ".join(legend), *_shared(grid, entries)])


def gains_table(grid: Grid, gains: Gains) -> Table | None:
    gaining = {p: e.series for p, e in grid.scored.items() if e.series and e.series.key in gains}
    if not gaining:
        return None
    legend = (
        f"Each method less its control ({_controls(grid, gains)}), on the same splits. {COVERAGE}"
    )
    table = _differences(grid, {place: gains[each.key] for place, each in gaining.items()}, legend)
    if table.marks:
        table.notes[0] += " " + marks_legend("than that control")
    return replace(table, title=f"Gain over the control in {metrics_title(grid, unit=False)}")


def _controls(grid: Grid, gains: Gains) -> str:
    series = [each.series for each in grid.cells.values() if each.series]
    return " or ".join(
        sorted({role_name(s.control) for s in series if s.control and s.key in gains})
    )


def contest_table(grid: Grid, contest: Contest) -> Table | None:
    if not contest.differences:
        return None
    name = contest.method.text
    table = _differences(grid, contest.differences, f"{name} less each of the others. {COVERAGE}")
    family = "every pair, since the method was picked by its scores" if contest.picked else "these"
    table.notes[0] += (
        f" {MARKS[1]} it is better and {MARKS[-1]} it is worse, at {LEVEL} after Holm's correction "
        f"over {family}."
    )
    if rows := sorted({row for (row, _), each in contest.differences.items() if not each.paired}):
        names = listed([row.text for row in rows])
        table.notes.append(f"Not paired, since the seeds or splits differ: {names}.")
    return replace(table, title=f"{name} against the others, in {metrics_title(grid, unit=False)}")


def _differences(grid: Grid, tests: Mapping[Place, Difference], legend: str) -> Table:
    rows, columns = (len({place[side] for place in tests}) for side in (0, 1))
    if columns > max(rows, MOST_INTERVALS):
        grid, tests = grid.transposed(), {(c, r): each for (r, c), each in tests.items()}
    texts = {p: gain_text(each.estimate, grid.cells[p].metric) for p, each in tests.items()}
    table = _table(grid, sorted({row for row, _ in tests}), texts, tests)
    metrics = {grid.cells[place].metric for place in tests}
    units = "in points" if metrics.isdisjoint(ERRORS) else "positive where the error is lower"
    legend += f" Differences are {units}."
    if any(each.p_holm is None for each in tests.values()):
        legend += " There is no interval where the scores are too few or too alike to give one."
    return replace(table, notes=[legend])


def _table(
    grid: Grid,
    rows: Sequence[Label],
    texts: Mapping[Place, str],
    tests: Mapping[Place, Difference],
    bold: set[Place] | None = None,
) -> Table:
    columns = [column for column in grid.columns if any((row, column) in texts for row in rows)]
    at = {(row, c): (i, j) for i, row in enumerate(rows) for j, c in enumerate(columns, start=1)}
    keys = grid.row_keys
    corner = "target" if "target" in keys else key_name(keys[0]) if len(keys) == 1 else "method"
    side, top = headings(grid.transposed()), headings(grid)
    return Table(
        "",
        [capitalised(corner.replace("objective", "method")), *(top[each] for each in columns)],
        [[side[row], *(texts.get((row, c), MISSING) for c in columns)] for row in rows],
        bold={at[place] for place in bold or ()},
        marks={at[place]: MARKS[each.verdict] for place, each in tests.items() if each.verdict},
        rules={i for i in range(1, len(rows)) if rows[i].group and not rows[i - 1].group},
    )


def headings(grid: Grid) -> dict[Label, str]:
    """Of the columns. Each names its metric if they differ in that."""
    metrics = {c: {each.metric for each in grid.column(c).values()} for c in grid.columns}
    named = len(set().union(*metrics.values())) > 1 and "metric" not in grid.column_keys
    named = named and all(len(own) < 2 for own in metrics.values())
    return {
        c: f"{c.text} ({metric_name(min(own))})" if named and own else c.text or "score"
        for c, own in metrics.items()
    }


def metrics_title(grid: Grid, unit: bool = True) -> str:
    metrics = sorted({each.metric for each in grid.cells.values()})
    return listed([metric_name(metric, unit) for metric in metrics])


def _add_ranks(table: Table, ranks: Sequence[float | None], as_column: bool) -> None:
    texts = [MISSING if rank is None else f"{rank:.2f}" for rank in ranks]
    lowest = min(rank for rank in ranks if rank is not None)
    leaders = [i for i, text in enumerate(texts) if text == f"{lowest:.2f}"]
    if as_column:
        table.bold.update((i, len(table.header)) for i in leaders)
        for row, text in zip([table.header, *table.rows], [RANK, *texts], strict=True):
            row.append(text)
    else:
        table.bold.update((len(table.rows), i + 1) for i in leaders)
        table.rules.add(len(table.rows))
        table.rows.append([RANK, *texts])


def _count(entry: Entry) -> str:
    unit = "fold" if entry.series and entry.series.over_folds else "seed"
    return f"{entry.summary.n} {unit}{'s' * (entry.summary.n > 1)}"


def _spread(scored: Sequence[Entry], entries: Entries, uneven: bool) -> str:
    lower = " Lower is better for MAE and RMSE." if any(e.metric in ERRORS for e in scored) else ""
    if all(each.summary.n == 1 for each in scored):
        return f"Each score is from one seed.{lower}"
    if uneven:
        return f"Mean ± standard deviation (n seeds, or folds of one seed).{lower}"
    usual, *others = sorted(grouped(scored, _count), key=lambda some: (-len(some), _count(some[0])))
    counts = [_count(usual[0])]
    for some in others:
        targets = sorted({label_of(each, entries.question_keys) for each in some})
        counts.append(f"{_count(some[0])} on {listed([each.text for each in targets])}")
    return f"Mean ± standard deviation over {', or '.join(counts)}.{lower}"


def marks_legend(than: str) -> str:
    return f"{MARKS[1]} better and {MARKS[-1]} worse {than}, at {LEVEL} after Holm's correction."


def _shared(grid: Grid, entries: Entries) -> list[str]:
    """The settings that no label shows: those that all share, and those that differ."""
    methods = [each for each in grid.scored.values() if not each.role]
    labelled = {*grid.row_keys, *grid.column_keys, *entries.method_keys, *entries.question_keys}
    unusual = [
        key
        for each in methods
        for key, value in each.settings.items()
        if value != ASSUMED.get(key, value) or str(value).startswith("tuned(")
    ]
    names = [key for key in dict.fromkeys(["task", *METHOD_NAMES, *unusual]) if key not in labelled]
    notes = []
    on_one_target = grouped(methods, lambda each: each.question)
    by_method = [
        key
        for key in names
        if any(
            len({(key in e.settings, shown(e.settings, key)) for e in g}) > 1 for g in on_one_target
        )
    ]
    by_target = [key for key in names if key not in by_method and varies([methods], key)]
    settings = {key: value for each in methods for key, value in each.settings.items()}
    if same := [key for key in names if key in settings and key not in (*by_method, *by_target)]:
        notes.append(f"Throughout: {', '.join(phrase(settings, key) for key in same)}.")
    for keys, owners in ((by_target, ["target"]), (by_method, entries.method_keys)):
        ordered = sorted(methods, key=partial(label_of, keys=owners))
        parts = [
            f"{listed(list(dict.fromkeys(label_of(each, owners).text for each in some)))}: {text}."
            for some in grouped(ordered, partial(label_of, keys=keys))
            if (text := label_of(some[0], keys).text)
        ]
        notes += [" ".join(parts)] if parts else []
    labelled.update(names)
    for who, together in (
        ("Methods on one target", lambda each: each.question),
        ("A method's runs on different targets", lambda each: each.values(entries.method_keys)),
    ):
        if hidden := _hidden_keys(grouped(methods, together), labelled):
            notes.append(f"{who} also differ in {listed(hidden, most=4)}.")
    # The hash is of the source too.
    if "content" not in labelled and varies(
        grouped(methods, lambda each: (each.question, each.settings["source"])), "content"
    ):
        notes.append("Methods on one target also differ in their files or plug-in code.")
    return notes


def _hidden_keys(groups: Sequence[list[Entry]], labelled: set[str]) -> list[str]:
    """Those that vary within one option of their group, other than by copying a labelled key."""

    def is_hidden(key: str) -> bool:
        having = [[each for each in group if key in each.settings] for group in groups]
        option = [key.partition(".")[0]]
        return varies(split(having, option), key) and not any(
            all(each.values([key]) == each.values([other]) for group in having for each in group)
            for other in labelled
        )

    keys = keys_of(each for group in groups for each in group if len(group) > 1)
    dotted = [key for key in keys if "." in key and not key.startswith("data.")]
    return [key for key in dotted if key not in labelled and is_hidden(key)]
