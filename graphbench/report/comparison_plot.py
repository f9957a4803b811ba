"""The picture of a run: every seed's score beside the controls', and the paired gain."""

from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes

from graphbench.report.figures import COLOURS, figure
from graphbench.report.results import Comparison, identify, shown
from graphbench.report.scales import ERRORS, factor

MAX_ROWS = 60


def plot_comparisons(comparisons: Sequence[Comparison], path: Path) -> None:
    headline = [each for each in comparisons if each.headline]
    shared, keys = identify([each.settings for each in headline])
    rows = headline[:MAX_ROWS]
    roles = [None, *dict.fromkeys(role for each in rows for role in each.others)]
    controls = list(dict.fromkeys(each.control for each in rows if each.control))
    labels = [
        " · ".join(
            shown(c.settings, k) if "." not in k else f"{k}={shown(c.settings, k)}" for k in keys
        )
        for c in rows
    ]
    width = 7.5 + min(0.065 * max(map(len, labels)), 8)
    height = 1.7 + len(rows) * (0.65 if len(rows) < 8 else 0.3)

    with figure(path, width, height) as canvas:
        ratios = [2, 1] if controls else [1]
        panels = canvas.subplots(1, len(ratios), sharey=True, width_ratios=ratios, squeeze=False)[0]
        for lane, (role, colour) in enumerate(zip(roles, cycle(COLOURS))):
            shift = 0.7 * ((lane + 0.5) / len(roles) - 0.5)
            series = {
                row + shift: factor(each.metric) * np.array(each.samples(role))
                for row, each in enumerate(rows)
                if role is None or role in each.others
            }
            _dots(panels[0], series, colour, role or "method")
        panels[0].set_yticks(range(len(rows)), labels)
        panels[0].set_ylim(len(rows) - 0.5, -0.5)
        metrics = " or ".join(
            dict.fromkeys(c.metric + ("" if c.metric in ERRORS else " (%)") for c in rows)
        )
        unit = "fold" if all(each.over_folds for each in rows) else "seed"
        panels[0].set_xlabel(f"{metrics}; a small dot is one {unit}")

        if controls:
            gains = {row: gain for row, each in enumerate(rows) if (gain := each.gain())}
            _dots(
                panels[1],
                {
                    row: factor(rows[row].metric) * np.array(rows[row].differences())
                    for row in gains
                },
                COLOURS[0],
            )
            spans = [
                (row, *(factor(rows[row].metric) * np.array(g.interval)))
                for row, g in gains.items()
                if g.interval
            ]
            if spans:
                panels[1].hlines(*zip(*spans, strict=True), color=COLOURS[0], linewidth=2)
            panels[1].axvline(0, color="black", linewidth=0.8)
            panels[1].set_xlabel(f"gain over {' or '.join(controls)}, 95% interval")

        for panel in panels:
            panel.grid(axis="x")
            panel.tick_params(left=False)
        cut = f" (first {MAX_ROWS} of {len(headline)} rows)" if len(headline) > MAX_ROWS else ""
        canvas.suptitle(
            "  ".join(f"{name}={value}" for name, value in shared.items()) + cut, fontsize=9
        )
        canvas.legend(loc="outside lower center", ncols=len(roles))


def _dots(panel: Axes, series: dict[float, np.ndarray], colour: str, label: str = "") -> None:
    heights = np.repeat(list(series), [len(values) for values in series.values()])
    panel.scatter(
        np.concatenate(list(series.values())), heights, 10, colour, alpha=0.3, linewidths=0
    )
    means = [values.mean() for values in series.values()]
    panel.scatter(means, list(series), 45, colour, edgecolors="white", label=label, zorder=3)
