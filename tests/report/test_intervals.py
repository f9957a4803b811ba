"""Intervals must cover the luck of the test items. `scripts/benchmark intervals` has whole runs."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from scipy import stats

from graphbench.config.build import build
from graphbench.data import Labels, Network
from graphbench.report.statistics import Sample, estimate
from graphbench.tasks import Task
from graphbench.tasks.measurement import jackknife
from graphbench.tasks.probes import Probe
from tests.helpers import random_graph, settings


def sample(measured):
    values, errors, shares = zip(*measured, strict=True)
    return Sample(list(values), list(map(list, errors)), shares[0])


def test_on_one_split_the_interval_is_students_over_the_items():
    hits = np.random.default_rng(0).normal(size=20)
    measured = jackknife(lambda rows: {"m": hits[rows].mean()}, 20, test_share=1)["m"]
    found, expected = estimate([sample([measured])] * 2), stats.ttest_1samp(hits, 0)
    assert found.interval == pytest.approx(expected.confidence_interval(), abs=1e-5)
    assert found.p_value == pytest.approx(expected.pvalue, abs=1e-5)


def test_without_a_jackknife_it_is_the_corrected_resampled_test():
    folds = [0.02, -0.01, 0.05, 0.03, 0.0]
    found = estimate([Sample(folds, [], 1 / 5)], over_folds=True)
    assert found.error == pytest.approx(np.std(folds, ddof=1) * (1 / 5 + 1 / 4) ** 0.5)


@pytest.mark.parametrize("share", [0, 0.2, 1])
def test_tied_seeds_alone_prove_nothing(share):
    found = estimate([Sample([0.019], [], share)] * 2)
    assert found.interval is found.p_value is None


def is_significant(draw, nodes, distances, test_share, splits):
    """Two nearest-mean classifiers on inputs of their own, over three seeds."""
    rng = np.random.default_rng(draw)
    classes = rng.random(nodes) < 0.5
    sides = [np.where(classes, d, -d)[:, None] + rng.normal(size=(nodes, 1)) for d in distances]
    fixed, seeds = rng.permutation(nodes), []
    for _ in range(3):
        measured = []
        for _ in range(splits):
            order = fixed if test_share == 1 else rng.permutation(nodes)
            test, train = np.split(order, [nodes // 5])
            hits = []
            for x in sides:
                means = [x[train][classes[train] == c].mean() for c in (False, True)]
                hits.append(np.abs(x[test] - means).argmin(1) == classes[test])
            gain = hits[0] * 1.0 - hits[1]
            found = jackknife(lambda r, g=gain: {"m": g[r].mean()}, len(test), test_share, splits)
            measured.append(found["m"])
        seeds.append(sample(measured))
    return (estimate(seeds).p_value or 1) < 0.05


@pytest.mark.parametrize("protocol", [(0.2, 10), (0.2, 1), (1, 1)])
def test_false_alarms_are_rare(protocol):
    assert np.mean([is_significant(draw, 300, (0, 0), *protocol) for draw in range(600)]) < 0.07


def test_a_gain_of_five_points_is_found():
    distances = stats.norm.ppf([0.75, 0.70])
    assert np.mean([is_significant(draw, 2000, distances, 0.2, 20) for draw in range(100)]) >= 0.8


def test_test_labels_choose_neither_the_metrics_nor_the_majority():
    parts = torch.arange(100).tensor_split([30, 40])
    known = torch.arange(40).remainder(3).eq(0).long()  # class 0 is twice as common
    task = build("task", settings("task.split=public").task, Task)
    network = Network("g", random_graph(100, 200), public_split=parts)
    for tested, accuracy in ((0, 1), (1, 0)):
        labels = Labels(torch.cat([known, torch.full((60,), tested)]), ("a", "b"))
        problem = task.pose(replace(network, labels=labels), 0)
        assert list(problem.metrics) == ["accuracy", "macro_f1", "auroc", "ap"]
        majority = problem.baselines(Probe)["majority"]
        assert majority["accuracy"][0].value == accuracy
