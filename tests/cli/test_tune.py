from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from graphbench.experiment.job import Job
from tests.helpers import results, settings

FILES = ("data=file", "data.target=edges.csv", "data.labels=labels.csv")
JOB = (*FILES, "pretrain.epochs=2", "task.splits=1", "task.stratify=false", "seeds=1", "store=null")
WIDTHS = (2, 3, 4, 8, 16)
SWEEP = ("-m", *JOB, f"encoder.width={','.join(map(str, WIDTHS))}", "tune=encoder.width")


@pytest.fixture
def labels(isolated):
    graph = nx.powerlaw_cluster_graph(300, 2, 0.5, seed=0)
    nx.to_pandas_edgelist(graph).to_csv("edges.csv", index=False)
    clustering = pd.Series(nx.clustering(graph)).rename_axis("node")
    table = (clustering > clustering.median()).astype(int).rename("label")
    table.to_csv("labels.csv")
    return table


def test_each_arm_gets_the_test_score_of_its_own_best_on_validation(cli, labels):
    assert cli(*SWEEP, "out=tuned")[0] == 0
    cli(*SWEEP[:-1], "out=test")
    cli(*SWEEP[:-1], "task.evaluate_on=validation", "out=validation")
    choices = pd.read_csv("tuned/choices.csv").set_index("role")
    for role, pretrain in (("method", "egi"), ("untrained", "none")):
        query = f"pretrain == '{pretrain}' and encoder == 'gin' and metric == 'accuracy'"
        test, validation = (
            results(name).query(query).astype({"encoder.width": float}).set_index("encoder.width")
            for name in ("test", "validation")
        )
        best = int(validation.value.sort_index().idxmax())
        assert choices.choice[role] == f"encoder.width={best}"
        assert results("tuned").query(query).value.item() == test.value[best]


def test_shuffled_test_labels_change_no_choice(cli, labels):
    cli(*SWEEP, "out=before")
    job = Job.of(settings(*JOB))
    (target,) = job.dataset.targets(0)
    tested = target.graph.names[job.pose(target, 0).splits[0].test].astype(int)
    labels[tested] = np.random.default_rng(0).permutation(labels[tested])
    labels.to_csv("labels.csv")
    cli(*SWEEP, "out=after")
    assert Path("after/choices.csv").read_text() == Path("before/choices.csv").read_text()
    assert results("after").value.tolist() != results("before").value.tolist()


@pytest.mark.parametrize("launcher", ["joblib", "submitit_local"])
def test_launchers_choose_alike(cli, labels, launcher):
    pytest.importorskip(f"hydra_plugins.hydra_{launcher.partition('_')[0]}_launcher")
    sweep = ("-m", *JOB, "encoder.width=2,16", "tune=encoder.width")
    cli(*sweep, "out=here")
    assert cli(*sweep, f"hydra/launcher={launcher}", "out=there")[0] == 0
    for name in ("choices.csv", "results.csv"):
        assert Path("there", name).read_text() == Path("here", name).read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("tune=encoder.width",), "does not have several values"),
        (("-m", "encoder.width=2,4", "tune=encoder.widht"), "Did you mean encoder.width?"),
        (("-m", "task.test=0.2,0.3", "tune=task.test"), "cannot be chosen on validation"),
        (("-m", "pretrain=egi,dgi", "tune=pretrain", "task=cluster"), "no validation data"),
        (("-m", "pretrain=egi,dgi", "tune=pretrain", "task.evaluate_on=validation"), "Leave out"),
    ],
)
def test_what_cannot_be_tuned_is_refused(cli, arguments, message):
    status, _, error = cli(*arguments)
    assert status == 1
    assert message in error


def test_rank_scores_each_source_on_validation_labels(cli, labels):
    nx.to_pandas_edgelist(nx.cycle_graph(40)).to_csv("ring.csv", index=False)
    sources = "data.source=[ring.csv,edges.csv]"
    status, printed, _ = cli("rank", *JOB, sources, "estimators=validation", "out=rank")
    assert status == 0
    assert "does not settle it" in printed  # one split of one seed cannot
    scores = pd.read_csv("rank/ranking.csv").set_index("source").score
    cli(*JOB, "data.source=ring.csv", "task.evaluate_on=validation", "controls=false", "out=ring")
    assert scores["ring"] == pytest.approx(
        results("ring").query("metric == 'accuracy'").value.item()
    )
