from dataclasses import replace
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import RidgeCV

from graphbench.data import Labels, Network
from graphbench.data.generators import from_networkx
from graphbench.experiment.job import Job
from graphbench.experiment.shallow import shallow_rows, shallow_scores
from graphbench.experiment.stalled import stalled_notes
from graphbench.graph.centrality import clustering
from graphbench.report.comparison_table import comparison_table
from graphbench.report.outcome import Arm, Outcome, Score
from graphbench.report.results import NAMES, compare
from graphbench.tasks.probes.ridge import PENALTIES, ridge
from tests.helpers import TINY, model, results, settings

SIDE = torch.arange(400) // 200
GAPS = torch.where(torch.arange(400) % 7 == 0, torch.nan, 1.0 - SIDE)
LABELS = {
    "accuracy": Labels(SIDE, ("a", "b")),
    "r2": Labels(100.0 + 5 * SIDE, ("size",), "numbers"),
    "micro_f1": Labels(torch.stack([SIDE.float(), GAPS], 1), ("a", "b"), "multi"),
}


def posed(labels, within=0.1, noise=1.5, *overrides):
    """Two communities, or two random halves, whose attributes are their side with noise."""
    graph = from_networkx(nx.planted_partition_graph(2, 200, within, 0.005, seed=0))
    x = SIDE[:, None] + noise * torch.randn(400, 2, generator=torch.Generator().manual_seed(0))
    network = Network("two", replace(graph, attributes=x), labels)
    return Job.of(settings("task.splits=1", *overrides)).task.pose(network, 0)


@given(st.integers(8, 30), st.integers(1, 40), st.integers(0, 99))
def test_ridge_is_scikit_learns(rows, columns, seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, columns))
    y = x[:, :1] + rng.normal(size=(rows, 2))
    fit, oracle = ridge(x, y, PENALTIES), RidgeCV(PENALTIES).fit(x, y)
    assert fit.error == pytest.approx(-oracle.best_score_, rel=1e-6)
    np.testing.assert_allclose(x @ fit.weights + fit.bias, oracle.predict(x), atol=1e-6)


@pytest.mark.parametrize("metric", LABELS)
def test_smoothing_recovers_every_kind_of_label_from_noisy_attributes(metric):
    (score,) = shallow_scores(posed(LABELS[metric]))["shallow"][metric]
    assert score.value > 0.9  # a node's own attributes allow an accuracy of 0.68


def test_edges_that_say_nothing_are_left_out():
    problem = posed(LABELS["accuracy"], 0.005, 0.1, "task.shots=5")
    assert shallow_scores(problem)["shallow"]["accuracy"][0].value == 1


def test_test_labels_do_not_reach_it():
    problem = posed(LABELS["accuracy"])
    flipped, test = SIDE.clone(), problem.splits[0].test
    flipped[test] = 1 - flipped[test]
    other = replace(problem, labels=Labels(flipped, ("a", "b")))
    scores = [shallow_scores(each)["shallow"]["accuracy"][0].value for each in (problem, other)]
    assert sum(scores) == pytest.approx(1)


def test_it_is_not_given_the_clustering_coefficient_that_is_asked_for():
    job = Job.of(settings("data=small-world", "data.graphs=5", "task=node-clustering"))
    problem = job.pose(job.dataset.targets(0)[0], 0)
    rows, _ = shallow_rows(problem)
    assert np.corrcoef(clustering(problem.graph), rows.T)[0, 1:].max() < 0.9


def test_it_is_a_further_column_and_not_the_gains_baseline(cli):
    printed = cli(*TINY, "out=o")[1]
    assert "shallow" in printed
    assert "gain over untrained" in printed
    assert set(results("o").query("encoder == 'shallow'").seed) == {0, 1}
    assert "gain over" not in cli(*TINY, "encoder=identity", "pretrain=none")[1]
    assert "shallow" not in cli(*TINY, "controls=false")[1]


@pytest.mark.parametrize(
    ("name", "losses", "cause"),
    [
        ("dgi", [3.0, *[0.693] * 9], "guessing"),
        ("dgi", np.linspace(0.7, 0.5, 10), None),
        ("graphmae", [1, 1, 1, 0.93, 1, 1, 1, 1], "less than 2%"),
        ("graphmae", np.linspace(1, 0.9, 10), None),
    ],
)
def test_a_stalled_loss_is_told_from_a_falling_one(name, losses, cause):
    curve, named = [{"loss": each} for each in losses], settings(f"pretrain={name}")
    checkpoint = SimpleNamespace(curve=curve, source="s", model_settings=named)
    notes = stalled_notes(checkpoint, model(f"pretrain={name}"))
    assert [cause in note for note in notes] == ([True] if cause else [])


def test_a_run_says_that_dgi_cannot_learn_from_constant_inputs(cli):
    printed = cli(*TINY[:2], *TINY[3:], "pretrain=dgi", "features=constant")[1]
    assert printed.count("PRE-TRAINING LEARNED NOTHING") == 1


@pytest.mark.parametrize(("gain", "said"), [(0.001, True), (0.01, False)])
def test_scores_like_the_untrained_encoders_are_pointed_out(gain, said):
    def arm(role, value):
        scores = [Score("t", seed, "accuracy", [value]) for seed in (0, 1)]
        return Arm(role, dict.fromkeys(NAMES, role), scores)

    outcome = Outcome([arm("method", 0.5 + gain), arm("untrained", 0.5)], 1, False)
    assert ("changed nothing" in comparison_table(compare([outcome])).text()) == said
