"""The files that end a run or a sweep."""

from collections.abc import Sequence
from pathlib import Path

from graphbench.report.comparison_plot import plot_comparisons
from graphbench.report.comparison_table import comparison_table
from graphbench.report.outcome import Outcome
from graphbench.report.results import compare, long_form
from graphbench.report.table import Table, save_csv, save_tables


def save_summary(outcomes: Sequence[Outcome], out: Path) -> Table:
    save_csv(long_form(outcomes), out / "results.csv")
    comparisons = compare(outcomes)
    notes = dict.fromkeys(note for outcome in outcomes for note in outcome.notes)
    table = comparison_table(comparisons, list(notes))
    save_tables([table], out)
    plot_comparisons(comparisons, out / "scores.png")
    return table
