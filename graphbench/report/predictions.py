"""The picture of `predict`: its scores, whether its answers held, and how they are spread."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from graphbench.data import Labels
from graphbench.report.figures import COLOURS, figure, wrapped
from graphbench.report.quality import TITLES, Quality

BINS, MOST_DRAWN, MOST_BARS = 10, 5000, 15


def plot_predictions(
    frame: pd.DataFrame,
    scores: Sequence[Quality],
    held_out: tuple[np.ndarray, Labels] | None,
    path: Path,
) -> None:
    count = 1 + bool(scores) + (held_out is not None)
    with figure(path, 4 * count + 0.5, 3.8) as canvas:
        panels = list(canvas.subplots(1, count, squeeze=False)[0])
        if scores:
            _intervals(panels.pop(0), [each for each in scores if each.metric == scores[0].metric])
        if held_out is not None:
            draw = _against_truth if held_out[1].kind == "numbers" else _reliability
            draw(panels.pop(0), *held_out)
        _spread(panels[0], frame)


def _intervals(panel: Axes, scores: list[Quality]) -> None:
    for row, each in enumerate(scores):
        colour = COLOURS[6 if row else 0]
        panel.plot([each.low, each.high], [row, row], color=colour)
        panel.plot(each.value, row, "o", color=colour)
    panel.set_yticks(range(len(scores)), [each.model for each in scores])
    panel.set_ylim(len(scores) - 0.5, -0.5)
    panel.set_xlabel(f"{TITLES.get(scores[0].metric, scores[0].metric)}, with its 95% interval")
    panel.set_title("Quality")
    panel.grid(axis="x")


def _against_truth(panel: Axes, predicted: np.ndarray, labels: Labels) -> None:
    drawn = np.random.default_rng(0).permutation(len(predicted))[:MOST_DRAWN]
    panel.scatter(predicted[drawn, 0], labels.values[drawn], s=8, alpha=0.5, linewidths=0)
    panel.axline((float(predicted.mean()),) * 2, slope=1, color=COLOURS[6], linewidth=0.8)
    panel.set(xlabel="predicted", ylabel="known", title="Scored predictions")


def _reliability(panel: Axes, predicted: np.ndarray, labels: Labels) -> None:
    truth = labels.values.numpy()
    if labels.kind == "classes":
        truth = np.eye(predicted.shape[1])[truth]
    cells = pd.DataFrame({"said": predicted.ravel(), "true": truth.ravel()}).dropna()
    bins = cells.groupby((cells.said * BINS).astype(int).clip(upper=BINS - 1))
    means, sizes = bins.mean(), bins.size()
    panel.plot([0, 1], [0, 1], color=COLOURS[6], linewidth=0.8)
    panel.scatter(means.said, means.true, s=10 + 150 * np.sqrt(sizes / sizes.max()), alpha=0.8)
    panel.set(
        xlabel="predicted probability (a larger dot holds more)", ylabel="share that was true"
    )
    panel.set_title("Calibration")


def _spread(panel: Axes, frame: pd.DataFrame) -> None:
    if "score" in frame:
        values, title = frame.score, "Suggested edges"
    elif frame.known.isna().any():
        values, title = frame.prediction[frame.known.isna()], "Predictions without a known label"
    else:
        values, title = frame.prediction, "Predictions"
    if pd.api.types.is_numeric_dtype(values):
        panel.hist(values, bins=30)
        panel.set(xlabel=str(values.name), ylabel="count")
    else:
        counts = values.replace("", "(none)").value_counts()[:MOST_BARS][::-1]
        names = [wrapped(str(name)[:40], 20) for name in counts.index]
        panel.bar_label(panel.barh(range(len(counts)), counts, tick_label=names), padding=2)
        panel.margins(x=0.15)
    panel.set_title(title)
