"""A report's figures: scores and gains by target, curves over a swept number, and a heat map."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from graphbench.report.entries import Entries, Entry, grouped
from graphbench.report.figures import COLOURS, figure, wrapped
from graphbench.report.layout import Grid, Label, arrange, is_number, label_of
from graphbench.report.names import key_name, listed, metric_name, value_name
from graphbench.report.page import Plot
from graphbench.report.scales import ERRORS, factor, written
from graphbench.report.score_tables import COVERAGE, MARKS, marks_legend
from graphbench.report.standings import Difference, Gains

# Greys are kept for the controls. The last six are Tol's.
METHOD_COLOURS = (*COLOURS[:6], "#332288", "#882255", "#999933", "#44AA99", "#661100", "#AA4499")
CONTROL_COLOURS = ("#222222", "#777777", "#AAAAAA")
DASHES = ("-", "--", ":", "-.", (0, (6, 2, 1, 2, 1, 2)))
MARKERS = "osD^vP"
MOST_ACROSS, MOST_PANELS = 4, 12
MOST_WRITTEN_CELLS = 150


def save_plots(entries: Entries, gains: Gains, folder: Path) -> list[Plot]:
    plotter = Plotter(entries, gains, folder)
    for key in plotter.numbers:
        plotter.curves(key)
    if "source" in entries.method_keys:
        plotter.heat_maps()
    plotter.dots("scores")
    plotter.dots("gains")
    return plotter.plots


class Plotter:
    def __init__(self, entries: Entries, gains: Gains, folder: Path) -> None:
        self.entries, self.gains, self.folder = entries, gains, folder
        self.plots: list[Plot] = []
        self.numbers = [k for k in (*entries.question_keys, *entries.method_keys) if self._swept(k)]
        # A method keeps its colour in every figure, from every source and at every swept number.
        self.naming = [key for key in entries.method_keys if key not in (*self.numbers, "source")]
        if len({each.values(self.naming) for each in entries.finished}) == 1:
            self.naming += [key for key in entries.method_keys if key == "source"]
        self.families = sorted({label_of(each, self.naming) for each in entries.finished})

    def _swept(self, key: str) -> bool:
        values = [each.settings[key] for each in self.entries.finished if key in each.settings]
        return all(v is None or is_number(v) for v in values) and len(set(values)) > 1

    def _style(self, entry: Entry, row: Label) -> dict[str, Any]:
        if row.group:
            return {"color": CONTROL_COLOURS[(row.group - 1) % len(CONTROL_COLOURS)], "marker": "."}
        lap, place = divmod(self.families.index(label_of(entry, self.naming)), len(METHOD_COLOURS))
        return {"color": METHOD_COLOURS[place], "marker": MARKERS[lap % len(MARKERS)]}

    def _gain(self, entry: Entry) -> Difference | None:
        return self.gains.get(entry.series.key) if entry.series and not entry.role else None

    def _pages(self, name: str, parts: Sequence[Any]) -> Iterator[tuple[str, Sequence[Any]]]:
        for page, start in enumerate(range(0, len(parts), MOST_PANELS), start=1):
            yield name if page == 1 else f"{name}-{page}", parts[start : start + MOST_PANELS]

    @contextmanager
    def _panels(
        self,
        name: str,
        caption: str,
        count: int,
        size: Sequence[float],
        margin: float,
        **options: Any,
    ) -> Iterator[tuple[Figure, list[Axes]]]:
        """`size` is one panel's, and `margin` the width beside them, in inches."""
        down = -(-count // MOST_ACROSS)
        across = -(-count // down)
        self.plots.append(Plot(self.folder / f"{name}.png", caption))
        width, height = margin + across * size[0], down * size[1]
        with figure(self.plots[-1].path, width, height, pdf=True) as canvas:
            panels = list(canvas.subplots(down, across, squeeze=False, **options).flat)
            for spare in panels[count:]:
                spare.remove()
            yield canvas, panels[:count]

    def dots(self, name: str) -> None:
        """A panel a question, and a row a method."""
        (grid,), gains = arrange(self.entries), name == "gains"
        kept = {p: e for p, e in grid.scored.items() if not gains or self._gain(e)}
        if not kept:
            return
        rows = sorted({row for row, _ in kept})
        names = [wrapped(row.text, 48) for row in rows]
        lines = max(text.count("\n") for text in names) + 1
        size = 2.2, 0.85 + len(rows) * (0.06 + 0.14 * lines)
        margin = 0.6 + 0.065 * max(len(line) for text in names for line in text.splitlines())
        what = "Each method's gain over its control" if gains else "Each mean score"
        caption = f"{what}, with its interval; a faint dot is one seed or fold. {COVERAGE}"
        for page, columns in self._pages(name, sorted({column for _, column in kept})):
            with self._panels(page, caption, len(columns), size, margin, sharey=True) as (
                _,
                panels,
            ):
                for panel, column in zip(panels, columns, strict=True):
                    here = {r: kept[r, column] for r in rows if (r, column) in kept}
                    for row, entry in here.items():
                        self._dot(panel, rows.index(row), entry, self._style(entry, row), gains)
                    if gains:
                        panel.axvline(0, color="black", linewidth=0.8)
                    metric = metric_name(entry.metric, unit=not gains)
                    panel.set_xlabel(f"gain in {metric}" if gains else metric)
                    panel.set_title(column.text, fontsize=9)
                    panel.grid(axis="x")
                    panel.tick_params(left=False)
                    panel.locator_params(axis="x", nbins=4)
                panels[0].set_yticks(range(len(rows)), names)
                panels[0].set_ylim(len(rows) - 0.5, -0.5)

    def _dot(self, panel: Axes, y: int, entry: Entry, style: dict[str, Any], gain: bool) -> None:
        assert entry.series is not None
        scale = factor(entry.metric)
        found = self.gains[entry.series.key].estimate if gain else entry.series.estimate()
        seeds = scale * np.array(entry.series.differences() if gain else entry.series.samples())
        panel.plot(seeds, np.full(len(seeds), y), ".", color=style["color"], alpha=0.3, mew=0)
        if found.interval:
            panel.plot(scale * np.array(found.interval), [y, y], color=style["color"], lw=1.2)
        marker = "o" if entry.role else style["marker"]
        panel.plot(scale * found.mean, y, marker, color=style["color"], markersize=5)

    def curves(self, key: str) -> None:
        """A panel a question, and a line a method. One without the key runs level."""
        grids = [grid for grid in arrange(self.entries, ["method"], [key]) if _has_line(grid)]
        if not grids:
            return
        having = [e for g in grids for e in g.scored.values() if key in e.settings and not e.role]
        ticks = {each.settings[key]: value_name(each.settings, key) for each in having}
        places = _places(list(ticks))
        caption = f"Mean score by {key_name(key)}, with intervals for the methods. {COVERAGE}"
        for page, some in self._pages("curve-" + re.sub(r"\W", "-", key), grids):
            styles = self._line_styles(some)
            margin = 0.9 + 0.065 * min(max(len(row.text) for row in styles), 30)
            height = max(2.7, 0.32 * len(styles) / -(-len(some) // MOST_ACROSS))
            with self._panels(page, caption, len(some), (2.9, height), margin) as (canvas, panels):
                for panel, grid in zip(panels, some, strict=True):
                    _lines(panel, grid, key, places, styles)
                    panel.set_xticks([places[value] for value in ticks], list(ticks.values()))
                    panel.set_xlabel(key_name(key))
                    panel.set_title(grid.title, fontsize=9)
                    panel.grid(axis="y")
                lines = [Line2D([], [], **style) for style in styles.values()]
                canvas.legend(lines, [wrapped(r.text) for r in styles], loc="outside right upper")

    def _line_styles(self, grids: Sequence[Grid]) -> dict[Label, dict[str, Any]]:
        """Dashes tell apart the controls, and the lines of one colour."""
        entries = {row: each for grid in grids for (row, _), each in grid.scored.items()}
        styles: dict[Label, dict[str, Any]] = {}
        for row in sorted(entries):
            style = self._style(entries[row], row)
            if row.group:
                dashes = DASHES[1 + sum(bool(each.group) for each in styles) % (len(DASHES) - 1)]
            else:
                dashes = DASHES[
                    sum(s["color"] == style["color"] for s in styles.values()) % len(DASHES)
                ]
            styles[row] = style | {"linestyle": dashes, "markersize": 4, "linewidth": 1.3}
        return styles

    def heat_maps(self) -> None:
        """A panel a method. Targets differ in difficulty, so the colour is a gain and no score."""
        grids = [
            Grid(g.title, g.row_keys, g.column_keys, cells)
            for g in arrange(self.entries, ["source"], ["target"])
            if (cells := {place: each for place, each in g.scored.items() if not each.role})
        ]
        if not (grids := [grid for grid in grids if min(len(grid.rows), len(grid.columns)) > 1]):
            return
        methods = [each for grid in grids for each in grid.cells.values()]
        gains = {each: gain for each in methods if (gain := self._gain(each))}
        heat = _heat(methods, gains)
        limit = max(map(abs, heat.values()), default=0) or 1
        scale = "gain over the control" if gains else "lead over the target's mean"
        unit = "points, or % of an error" if any(e.metric in ERRORS for e in methods) else "points"
        metrics = listed(sorted({metric_name(each.metric, unit=True) for each in methods}))
        caption = f"The {metrics} of each source on each target, coloured by its {scale}."
        if gains:
            caption += f" The gain is in brackets: {marks_legend('than the control')}"
        down, across = (max(len(getattr(g, side)) for g in grids) for side in ("rows", "columns"))
        roomy = down * across <= MOST_WRITTEN_CELLS
        size = 1.3 + across * (0.6 if roomy else 0.22), 1.3 + down * (0.45 if roomy else 0.22)
        for page, some in self._pages("heat-map", grids):
            with self._panels(page, caption, len(some), size, 1.1) as (canvas, panels):
                for panel, grid in zip(panels, some, strict=True):
                    image = _heat_map(panel, grid, heat, limit, gains if roomy else None)
                canvas.colorbar(image, ax=panels, label=wrapped(f"{scale} ({unit})"))


def _has_line(grid: Grid) -> bool:
    rows = [row for row, _ in grid.scored if not row.group]
    return len(rows) > len(set(rows))


def _lines(
    panel: Axes, grid: Grid, key: str, places: dict[Any, float], styles: dict[Label, dict[str, Any]]
) -> None:
    methods = {c: each.settings for (row, c), each in grid.scored.items() if not row.group}
    for row, style in styles.items():
        if not (found := grid.transposed().column(row)):
            continue
        points = {places[methods[c][key]]: e for c, e in found.items() if key in methods[c]}
        entry = next(iter(found.values()))
        points = dict(sorted(points.items())) or dict.fromkeys(sorted(places.values()), entry)
        estimates = [each.series.estimate() for each in points.values() if each.series]
        scale = factor(entry.metric)
        panel.plot(list(points), [scale * each.mean for each in estimates], **style)
        if not row.group:
            low, high = scale * np.array([e.interval or (np.nan,) * 2 for e in estimates]).T
            panel.fill_between(list(points), low, high, color=style["color"], alpha=0.12, lw=0)
        panel.set_ylabel(metric_name(entry.metric, unit=True))


def _places(values: Sequence[Any]) -> dict[Any, float]:
    """Along the axis: by logarithm if they span a wide range, and null one step past the rest."""
    numbers = sorted(value for value in values if value is not None)
    wide = numbers[0] > 0 and numbers[-1] >= 8 * numbers[0]
    places: dict[Any, float] = {v: float(np.log(v) if wide else v) for v in numbers}
    if None in values:
        low, high = places[numbers[0]], places[numbers[-1]]
        places[None] = high + ((high - low) / max(len(numbers) - 1, 1) or 1)
    return places


def _heat(methods: Sequence[Entry], gains: dict[Entry, Difference]) -> dict[Entry, float]:
    heat = {}
    for rivals in grouped(methods, lambda each: each.question):
        mean = float(np.mean([each.summary.mean for each in rivals]))
        for each in (each for each in rivals if each in gains or not gains):
            lead = each.summary.mean - mean
            if each.metric in ERRORS:
                heat[each] = 100 * (gains[each].estimate.mean if gains else -lead) / (mean or 1)
            else:
                heat[each] = 100 * (gains[each].estimate.mean if gains else lead)
    return heat


def _heat_map(
    panel: Axes,
    grid: Grid,
    heat: dict[Entry, float],
    limit: float,
    gains: dict[Entry, Difference] | None,  # None leaves the cells without text
) -> Any:
    rows, columns = grid.rows, grid.columns
    matrix = np.full((len(rows), len(columns)), np.nan)
    for (row, column), each in grid.cells.items():
        y, x = rows.index(row), columns.index(column)
        matrix[y, x] = heat.get(each, np.nan)
        if gains is not None:
            text = written(each.summary.mean, each.metric)
            if each in gains:
                gain = written(gains[each].estimate.mean, each.metric, sign="+")
                text += f"\n({gain}){MARKS[gains[each].verdict]}"
            colour = "white" if abs(matrix[y, x]) > 0.6 * limit else "black"
            panel.text(x, y, text, ha="center", va="center", color=colour, fontsize=8)
    edges = (np.arange(count + 1) - 0.5 for count in matrix.shape[::-1])
    image = panel.pcolormesh(*edges, matrix, cmap="RdBu", vmin=-limit, vmax=limit)
    sources = {row: value_name(each.settings, "source") for (row, _), each in grid.cells.items()}
    slanted = gains is None or max(len(column.text) for column in columns) > 8
    slant: dict[str, Any] = {"rotation": 40, "ha": "right"} if slanted else {}
    panel.set_xticks(range(len(columns)), [wrapped(each.text, 20) for each in columns], **slant)
    panel.set_yticks(range(len(rows)), [wrapped(sources[row], 20) for row in rows])
    panel.set(xlabel="target", ylabel="source", ylim=(len(rows) - 0.5, -0.5))
    panel.set_title(grid.title, fontsize=9)
    panel.tick_params(length=0)
    panel.spines[:].set_visible(False)
    return image
