"""Tables and figures for the gap and for rankings of sources."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from graphbench.report.statistics import MeanEstimate, Summary
from graphbench.report.table import Table

MOST_LISTED_TARGETS = 4
MOST_WRITTEN_CELLS = 150


def _matrix(frame: pd.DataFrame) -> pd.DataFrame:
    targets = list(frame.target.unique())
    sources = list(dict.fromkeys([*targets, *frame.source]))
    return frame.pivot(index="source", columns="target", values="gap").loc[sources, targets]


def gap_table(frame: pd.DataFrame, official: bool, notes: Sequence[str]) -> Table:
    legend = ["A target's gap to itself is the floor: the gap is not a distance."]
    if official:
        legend.append(
            "The paper expects transfer to help below 1.0. That rests on six points, and in "
            "our study the gap did not predict the gain."
        )
    if frame.target.nunique() > MOST_LISTED_TARGETS:
        matrix = _matrix(frame)
        rows = [
            [name, *("-" if np.isnan(v) else f"{v:.2f}" for v in row)]
            for name, row in matrix.iterrows()
        ]
        title = f"EGI gap; standard errors up to {frame.stderr.max():.3f}"
        return Table(title, ["source \\ target", *matrix.columns], rows, notes=[*legend, *notes])
    rows = []
    for _, some in frame.groupby("target", sort=False):
        for row in some.sort_values("gap", kind="stable").itertuples():
            verdict = "floor" if row.source == row.target else ""
            if official and not verdict:
                verdict = "below 1.0" if row.gap < 1 else "1.0 or more"
            rows.append(
                [
                    row.source,
                    row.target,
                    f"{row.gap:.3f} ± {row.stderr:.3f}",
                    f"{row.pairs:,}",
                    verdict,
                ]
            )
    return Table(
        "EGI gap ± standard error",
        ["source", "target", "gap", "pairs", ""],
        rows,
        2,
        notes=[*legend, *notes],
    )


def plot_gaps(frame: pd.DataFrame, path: Path) -> None:
    from graphbench.report.figures import figure

    matrix = _matrix(frame)
    down, across = matrix.shape
    cell = 0.55 if matrix.size <= MOST_WRITTEN_CELLS else 0.22
    with figure(path, min(3.5 + cell * across, 30), min(2 + cell * down, 30)) as canvas:
        panel = canvas.subplots()
        image = panel.imshow(matrix, cmap="viridis_r", aspect="auto")
        panel.set_xticks(range(across), matrix.columns, rotation=90 if across > 3 else 0)
        panel.set_yticks(range(down), matrix.index)
        panel.set(xlabel="target", ylabel="source")
        for (row, column), value in np.ndenumerate(matrix):
            if matrix.size <= MOST_WRITTEN_CELLS and not np.isnan(value):
                colour = "white" if value > sum(image.get_clim()) / 2 else "black"
                panel.text(column, row, f"{value:.2f}", ha="center", va="center", color=colour)
        canvas.colorbar(image, label="EGI gap")


def ranking_tables(
    frame: pd.DataFrame,
    estimators: Sequence[str],
    verdicts: Mapping[str, str],
    notes: Sequence[str],
) -> list[Table]:
    """For each target, the sources in the order of the first estimator."""
    tables = []
    for target, some in frame.groupby("target", sort=False):
        cells = {
            (r.source, r.estimator): f"{r.score:,.{0 if r.score.is_integer() else 3}f} ({r.rank})"
            for r in some.itertuples()
        }
        order = list(
            some[some.estimator == estimators[0]].sort_values("rank", kind="stable").source
        )
        rows = [[source, *(cells[source, name] for name in estimators)] for source in order]
        title = verdicts.get(
            target, f"For {target}, these figures do not settle which source is best."
        )
        tables.append(Table(title, ["source", *estimators], rows))
    tables[-1].notes.extend(["Each score has its rank in brackets.", *notes])
    return tables


def plot_gap_against_gain(
    points: Mapping[str, tuple[Summary, MeanEstimate]], caption: str, path: Path
) -> None:
    from graphbench.report.figures import figure

    with figure(path, 7.5, 4.5) as canvas:
        panel, dots = canvas.subplots(), []
        for gap, gain in points.values():
            across, up = (
                each.mean - each.interval[0] if each.interval else 0 for each in (gap, gain)
            )
            dots.append(
                panel.errorbar(gap.mean, 100 * gain.mean, 100 * up, across, fmt="o", elinewidth=1)
            )
        canvas.legend([each.lines[0] for each in dots], list(points), loc="outside right upper")
        panel.axhline(0, color="black", linewidth=0.8)
        panel.set(
            xlabel="EGI gap from the source",
            ylabel="gain over untrained (points), 95% interval",
            title=caption,
        )
