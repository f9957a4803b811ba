"""The study that judges the estimators of `graphbench rank` by real frozen-transfer gains."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from graphbench.config.settings import Settings
from graphbench.data.memory import InMemory
from graphbench.experiment.job import Job
from graphbench.experiment.ranking import ESTIMATORS, gap_recipe, rank_sources
from graphbench.experiment.run import run
from graphbench.experiment.tables.base import ComputedTable
from graphbench.report.paper_table import Cell
from graphbench.report.results import compare
from graphbench.report.statistics import summarise
from graphbench.report.table import save_csv

HALVINGS = 200
CEILING = "ceiling (another set of seeds)"


def spearman(one: np.ndarray, other: np.ndarray) -> float:
    """0 where one side ranks nothing."""
    return float(spearmanr(one, other).statistic) if np.ptp(one) and np.ptp(other) else 0.0


def regret(scores: np.ndarray, gains: np.ndarray) -> float:
    """What the first choice gains less than the best source. Ties count at their mean."""
    return float(gains.max() - gains[scores == scores.max()].mean())


def repeatability(gains: np.ndarray) -> float:
    """How well the ranking from [sources, seeds] would agree with one from as many other seeds.

    It is the correlation between random halves, stepped up by the Spearman-Brown formula.
    """
    rng = np.random.default_rng(0)
    halves = (np.array_split(rng.permutation(gains, axis=1), 2, axis=1) for _ in range(HALVINGS))
    between = np.mean([spearman(one.mean(1), other.mean(1)) for one, other in halves])
    return float(2 * between / (1 + abs(between)))


@dataclass(kw_only=True)
class Study(ComputedTable):
    """A part is one source. Targets are averaged within their family, and then families."""

    design: dict[str, list[str]]
    held_out: dict[str, list[str]]

    def measure(self, settings: Settings) -> dict[str, Any]:
        job, own = Job.of(settings), settings.command
        gains = {
            c.settings["target"]: c.differences() for c in compare([run(job)[0]]) if c.headline
        }
        gap, epochs = gap_recipe(own["gap"]), own["brief_epochs"]

        # Costs are for one target and an empty store, beside one seed of really trying the source.
        plain = replace(settings, store=None, seeds=1, controls=False)
        first = Job.of(plain, InMemory(job.sources(0), job.dataset.targets(0)[:1]))
        seconds = rank_sources(first, list(ESTIMATORS), gap, epochs).set_index("estimator").seconds
        started = time.perf_counter()
        run(first)
        trying = time.perf_counter() - started

        scores = rank_sources(job, list(ESTIMATORS), gap, epochs).pivot(
            index="target", columns="estimator", values="score"
        )
        return {
            "gains": gains,
            "scores": scores.to_dict(),
            "seconds": seconds.to_dict(),
            "trying": trying,
        }

    def assemble(self, measured: Mapping[str, dict[str, Any]], out: Path) -> list[Cell]:
        frame = self.judge(measured)
        save_csv(frame, out / "targets.csv")
        gains = [
            (source, target, np.mean(values))
            for source, found in measured.items()
            for target, values in found["gains"].items()
        ]
        save_csv(pd.DataFrame(gains, columns=["source", "target", "gain"]), out / "gains.csv")

        cells = []
        by_family = frame.groupby(["estimator", "part", "family"], sort=False)[
            ["spearman", "regret"]
        ].mean()
        for (name, part), some in by_family.groupby(level=[0, 1], sort=False):
            correlation = summarise(some.spearman.tolist())
            cells.append(self.cell(name, f"{part}: Spearman", correlation, percent=False))
            if part == "held out" and correlation.interval:
                ends = zip(("95% from", "to"), np.clip(correlation.interval, -1, 1), strict=True)
                cells += [
                    self.cell(name, end, summarise([value]), percent=False) for end, value in ends
                ]
            if name != CEILING:
                cells.append(self.cell(name, f"{part}: regret", summarise(some.regret.tolist())))
        trying = sum(found["trying"] for found in measured.values())
        for name in ESTIMATORS:
            share = sum(found["seconds"][name] for found in measured.values()) / trying
            cells.append(self.cell(name, "cost", summarise([share])))
        return cells

    def judge(self, measured: Mapping[str, dict[str, Any]]) -> pd.DataFrame:
        rows, sources = [], list(measured.values())
        for part, families in (("design", self.design), ("held out", self.held_out)):
            for family, targets in families.items():
                for target in (each for each in targets if each in sources[0]["gains"]):
                    by_seed = np.array([found["gains"][target] for found in sources])
                    gains, where = by_seed.mean(1), (part, family, target)
                    for name, estimator in ESTIMATORS.items():
                        scores = estimator.oriented(
                            np.array([found["scores"][name][target] for found in sources])
                        )
                        rows.append((*where, name, spearman(scores, gains), regret(scores, gains)))
                    rows.append((*where, "random choice", 0.0, regret(np.zeros(len(gains)), gains)))
                    if by_seed.shape[1] > 1:
                        rows.append((*where, CEILING, repeatability(by_seed), np.nan))
        return pd.DataFrame(
            rows, columns=["part", "family", "target", "estimator", "spearman", "regret"]
        )
