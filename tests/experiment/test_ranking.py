from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats

from graphbench.data import Labels, Network
from graphbench.data.memory import InMemory
from graphbench.experiment.job import Job
from graphbench.experiment.ranking import gap_recipe, rank_sources
from graphbench.experiment.tables.study import regret, repeatability, spearman
from graphbench.similarity.logme import logme
from tests.helpers import random_graph, settings


def test_a_folder_of_candidates_is_ranked(cli):
    Path("candidates").mkdir()
    graphs = {
        "alike": nx.barabasi_albert_graph(150, 2, seed=1),
        "dense": nx.complete_graph(20),
        "ring": nx.cycle_graph(400),
    }
    for name, graph in graphs.items():
        nx.write_edgelist(graph, f"candidates/{name}.txt", data=False)
    nx.write_edgelist(nx.barabasi_albert_graph(100, 2, seed=0), "mine.txt", data=False)
    files = ("data=file", "data.source=candidates", "data.target=mine.txt")
    status, printed, _ = cli(
        "rank", *files, "estimators=[degree,size,coverage,embedding-rank]", "out=run"
    )
    assert status == 0
    assert "do not settle" in printed
    frame = pd.read_csv("run/ranking.csv")
    assert list(frame.columns) == ["source", "target", "estimator", "score", "rank"]
    firsts = frame[frame["rank"] == 1].set_index("estimator").source
    assert firsts[["size", "degree", "coverage"]].tolist() == ["ring", "alike", "alike"]
    assert "no node labels" in cli("rank", *files, "estimators=logme")[2]
    assert "Did you mean gap?" in cli("rank", *files, "estimators=gaps")[2]


def test_logme_is_the_highest_marginal_likelihood():
    rng = np.random.default_rng(0)
    z = rng.normal(size=(40, 3))
    labels = (z[:, 0] + rng.normal(size=40) > 0).astype(int)

    def best(y):
        def cost(logs):
            return -stats.multivariate_normal(
                cov=np.exp(logs[0]) * z @ z.T + np.exp(logs[1]) * np.eye(40)
            ).logpdf(y)

        return -optimize.minimize(cost, [-2, -1]).fun / 40

    assert logme(z, labels) == pytest.approx((best(labels) + best(1 - labels)) / 2, abs=1e-4)


def test_logme_never_sees_test_labels():
    chosen, graph = settings("command=rank"), random_graph(60, 150)
    source, labels = Network("source", random_graph()), Labels.from_values(np.arange(60) % 2)

    def score(values):
        job = Job.of(
            chosen, InMemory([source], [Network("target", graph, Labels(values, labels.classes))])
        )
        return rank_sources(job, ["logme"], gap_recipe(chosen.command["gap"]), 2).score.item()

    split = Job.of(chosen).task.pose(Network("target", graph, labels), 0).splits[0]
    on_test, on_train = (
        labels.values.index_fill(0, part[:8], 1) for part in (split.test, split.train)
    )
    assert score(on_test) == score(labels.values) != score(on_train)


def test_the_studys_statistics():
    rng = np.random.default_rng(0)
    scores, gains = rng.integers(4, size=12), rng.normal(size=12)
    assert spearman(scores, gains) == pytest.approx(stats.spearmanr(scores, gains).statistic)
    assert regret(np.array([1, 1, 0]), np.array([0.1, 0.3, 0.5])) == pytest.approx(0.3)
    truth = rng.normal(size=(300, 1))
    one, other = (truth + 3 * rng.normal(size=(300, 12)) for _ in range(2))
    assert repeatability(one) == pytest.approx(spearman(one.mean(1), other.mean(1)), abs=0.1)
