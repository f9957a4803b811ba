"""EGI's experiments that set the gap beside the gain."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scipy.stats import pearsonr

from graphbench.config.settings import Settings
from graphbench.experiment.job import Job
from graphbench.experiment.ranking import gap_recipe
from graphbench.experiment.run import run
from graphbench.experiment.tables.base import MEASURED, ComputedTable
from graphbench.experiment.tables.grid import Entry, Grid
from graphbench.files import write_text
from graphbench.graph import Graph
from graphbench.report.gaps import plot_gap_against_gain
from graphbench.report.paper_table import Cell
from graphbench.report.results import compare
from graphbench.report.statistics import MeanEstimate, summarise


def gaps_by_target(settings: Settings) -> dict[str, list[float]]:
    """One gap a seed. The settings are those of command=gap."""
    job, gap = Job.of(settings), gap_recipe(settings.command["gap"])
    found: dict[str, list[float]] = {}
    for seed in job.seeds:
        source = Graph.union([each.graph for each in job.dataset.sources(seed)])
        for target in job.dataset.targets(seed):
            found.setdefault(target.name, []).append(gap.between(source, target.graph, seed).gap)
    return found


@dataclass(kw_only=True)
class GridWithGaps(Grid):
    """A row whose overrides include command=gap holds the gap in place of a score."""

    def run_part(self, settings: Settings, folder: Path) -> None:
        if settings.command["_name_"] != "gap":
            return super().run_part(settings, folder)
        (values,) = gaps_by_target(settings).values()
        write_text(folder / MEASURED, json.dumps(values))

    def read_cell(self, row: str, column: str, entry: Entry, folders: list[Path]) -> Cell:
        if "command=gap" not in entry.overrides:
            return super().read_cell(row, column, entry, folders)
        ours = summarise(json.loads((folders[0] / MEASURED).read_text(encoding="utf-8")))
        return self.cell(row, column, ours, percent=False)


@dataclass(kw_only=True)
class GapAgainstGain(ComputedTable):
    metric: str

    def measure(self, settings: Settings) -> dict[str, Any]:
        found = [each for each in compare([run(Job.of(settings))[0]]) if each.metric == self.metric]
        return {
            "gaps": gaps_by_target(settings),
            "gains": {c.settings["target"]: c.differences() for c in found},
            "estimates": {c.settings["target"]: vars(gain) for c in found if (gain := c.gain())},
        }

    def assemble(self, measured: Mapping[str, dict[str, Any]], out: Path) -> list[Cell]:
        cells = []
        for label, found in measured.items():
            points = {
                name: (summarise(found["gaps"][name]), summarise(gains))
                for name, gains in found["gains"].items()
                if gains
            }
            for name, (gap, gain) in points.items():
                cells += [self.cell(name, "gap", gap, percent=False), self.cell(name, "gain", gain)]
            if len(points) > 2:
                test = pearsonr(
                    *zip(*((gap.mean, gain.mean) for gap, gain in points.values()), strict=True)
                )
                cells.append(
                    self.cell(
                        f"{label}: Pearson's r", "gain", summarise([test.statistic]), percent=False
                    )
                )
                caption = f"{label}: r = {test.statistic:.2f} (p = {test.pvalue:.2f})"
                drawn = {
                    n: (gap, MeanEstimate(**found["estimates"][n]))
                    for n, (gap, _) in points.items()
                }
                plot_gap_against_gain(drawn, caption, out / f"{label}.png")
        return cells
