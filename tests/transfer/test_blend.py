"""The blend's parts against brute force, and its promises on generated graphs."""

import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge

import graphbench
from graphbench.config.components import transfer_of
from graphbench.data import Labels, Network
from graphbench.errors import GraphbenchError
from graphbench.experiment.job import Job
from graphbench.graph import Graph, SparseRows
from graphbench.randomness import Stream
from graphbench.tasks.graphany import GraphAnySplits
from graphbench.tasks.kinds import Examples, kind_of
from graphbench.tasks.probes.ridge import ridge
from graphbench.tasks.probes.trees import Forest
from graphbench.transfer.blend.known import Known
from graphbench.transfer.blend.panel import Panel
from graphbench.transfer.blend.scene import Scene
from graphbench.transfer.blend.view import Design, View
from graphbench.transfer.blend.views import labels as label_views
from graphbench.transfer.blend.views.lookalikes import USUAL_PENALTY, kernel_ridge
from graphbench.transfer.blend.views.trees import shrunken
from tests import helpers
from tests.helpers import settings

BLEND = ("transfer=blend", "encoder=identity", "pretrain=none", "transfer.views.trees.trees=20")
QUICK = (*BLEND, "controls=false", "seeds=1", "workers=1")


def planted(nodes=400, classes=4, inside=0.85, hint=0.5, words=False, seed=0):
    """Communities, with attributes that hint at them."""
    rng, truth = np.random.default_rng(seed), np.arange(nodes) % classes
    first, second = rng.integers(nodes, size=(2, 3 * nodes))
    second = np.where(
        rng.random(len(first)) < inside, second - truth[second] + truth[first], second
    )
    width = 300 if words else 8
    x = rng.normal(size=(nodes, width)) + hint * rng.normal(size=(classes, width))[truth]
    x = SparseRows.from_scipy(sparse.csr_array(x > 1.8)) if words else torch.tensor(x).float()
    graph = Graph.from_edges(first, second, nodes, attributes=x)
    return Network("planted", graph, Labels.from_values(truth))


def views():
    return transfer_of(settings(*BLEND).transfer).views


def known_of(network, count):
    scene, items = Scene.of(network.graph, "nodes"), torch.arange(count)
    examples = Examples(items, network.labels.values[items])
    return scene, Known.of(examples, kind_of(network.labels), scene.order)


def accuracy(network, count, given_views, how="mixer"):
    scene, known = known_of(network, count)
    with Stream(0, "probe"):
        mixture, designs = Panel.of(given_views, scene, known).mixed(how)
    rest = torch.arange(count, network.graph.num_nodes)
    right = mixture.scores(designs, rest).argmax(1) == network.labels.values[rest]
    return float(right.float().mean()), mixture.shares


def without(known, gone):
    """The same targets, less some items."""
    kept = ~gone
    rest = Known(known.items[kept], known.labels[kept], known.kind)
    vars(rest).update(targets=known.targets[kept], bias=known.bias)
    return rest


@hypothesis_settings(max_examples=25)
@given(st.integers(3, 25), st.integers(1, 30), st.integers(1, 30), st.booleans(), st.integers(0, 9))
def test_leave_one_out_is_brute_force_at_any_rank(rows, columns, rank, bias, seed):
    rng = np.random.default_rng(seed)
    x = (rng.normal(size=(rows, rank)) @ rng.normal(size=(rank, columns))).astype("f").astype(float)
    y = rng.normal(size=(rows, 2))
    oracle = Ridge(0.003, fit_intercept=bias, solver="svd")
    brute = [
        oracle.fit(np.delete(x, i, 0), np.delete(y, i, 0)).predict(x[[i]])[0] for i in range(rows)
    ]
    assert ridge(x, y, [0.003], bias).held_out == pytest.approx(np.array(brute), abs=1e-4)


def test_kernel_ridge_is_scikit_learns_and_so_are_its_held_out_scores(monkeypatch):
    monkeypatch.setattr("graphbench.transfer.blend.views.lookalikes.MOST_TO_CHOOSE", 0)
    monkeypatch.setattr("graphbench.transfer.blend.views.lookalikes.MOST_FITTED", 15)
    _, known = known_of(planted(40), 20)
    x, items, y = (
        np.random.default_rng(0).random((40, 6)),
        known.items.numpy(),
        known.targets.numpy(),
    )
    scores, held_out = kernel_ridge(sparse.csr_array(x), torch.square, known)
    oracle = KernelRidge(USUAL_PENALTY, kernel="poly", degree=2, gamma=1, coef0=0)
    assert scores.numpy() == pytest.approx(oracle.fit(x[items[:15]], y[:15]).predict(x), abs=1e-3)
    for i in range(20):
        rest = np.setdiff1d(np.arange(15), i)
        brute = oracle.fit(x[items[rest]], y[rest]).predict(x[items[[i]]])[0]
        assert held_out[i].numpy() == pytest.approx(brute, abs=1e-3)


@pytest.mark.parametrize("at_once", [1, 2**26])
def test_neighbours_labels_are_held_out_exactly(monkeypatch, at_once):
    """An item's label is replaced by none, while it still counts as heard."""
    monkeypatch.setattr(label_views, "MOST_VALUES", at_once)
    scene, known = known_of(planted(48), 24)
    opinions = list(label_views.NeighbourLabels().fit(scene, known))
    for index in range(6):
        blank = replace(known)
        blank.targets[index] = 0
        for full, brute in zip(
            opinions, label_views.NeighbourLabels().fit(scene, blank), strict=True
        ):
            torch.testing.assert_close(full.held_out[index], brute.held_out[index])
            if full.name != "diffused":  # which holds out a whole fold
                wanted = brute.design.scores(brute.head, known.items[[index]])[0]
                torch.testing.assert_close(full.held_out[index], wanted, atol=1e-4, rtol=1e-3)
    assert min(each.held_out.abs().mean() for each in opinions) > 0.01


def test_self_training_holds_out_what_a_fit_without_that_fold_predicts():
    scene, known = known_of(planted(200), 20)
    view = views()["attributes"]

    def self_trained(known):
        return next(each for each in view.fit(scene, known) if each.variant)

    fold = known.labels.argsort(stable=True).argsort() % 5 == 2
    brute = self_trained(without(known, fold))
    wanted = brute.design.scores(brute.head, known.items[fold])
    torch.testing.assert_close(self_trained(known).held_out[fold], wanted, atol=1e-3, rtol=1e-3)


def test_the_trees_held_out_scores_are_scikit_learns_out_of_bag_ones(monkeypatch):
    monkeypatch.setattr("graphbench.transfer.blend.views.trees.SHRINKAGES", (0,))
    monkeypatch.setattr("graphbench.transfer.blend.views.trees.draw_seed", lambda: 3)
    network = planted(80)
    _, known = known_of(network, 60)
    rows = network.graph.attributes[known.items]
    head, held_out = replace(views()["trees"], trees=40)._grown(rows, known)
    oracle = ExtraTreesClassifier(40, bootstrap=True, oob_score=True, random_state=3)
    assert held_out.numpy() == pytest.approx(
        oracle.fit(rows, known.labels).oob_decision_function_, abs=1e-5
    )
    for each in (head, head.forest):
        x = network.graph.attributes
        assert each(x).numpy() == pytest.approx(oracle.predict_proba(x), abs=1e-5)


def test_shrinkage_has_its_closed_form():
    children = np.array([[1, 2], [-1, -1], [3, 4], [-1, -1], [-1, -1]])
    forest = Forest(np.array([0]), children, None, None, None)
    values, sizes = np.array([[0.5], [0.0], [0.8], [0.5], [1.0]]), np.array([8, 3, 5, 2, 3])
    wanted = [0.5, 0.5 - 0.5 * 0.8, 0.74, 0.74 - 0.3 * 5 / 7, 0.74 + 0.2 * 5 / 7]
    assert shrunken(forest, values, sizes, 2)[:, 0] == pytest.approx(wanted)


@pytest.mark.parametrize("words", [False, True])
def test_changing_the_test_labels_changes_no_prediction(words):
    network, chosen = planted(200, words=words), settings(*BLEND, "task.splits=1")
    job = Job.of(chosen)
    problem = job.task.pose(network, 0)
    (split,) = problem.splits
    values = problem.labels.values.clone()
    values[split.test] = values[split.test].roll(1)
    other = replace(
        problem,
        graph=planted(200, words=words).graph,
        labels=replace(problem.labels, values=values),
    )
    first, second = (
        job.transfer.fit(job.model, each, job.model_settings.inputs(), job.probe)[0](each.graph)
        for each in (problem, other)
    )
    assert torch.equal(first, second)
    assert (first.argmax(1) == problem.labels.values)[split.test].float().mean() > 0.8


def test_random_labels_score_at_chance():
    labels = Labels.from_values(np.random.default_rng(0).integers(4, size=1200))
    found = graphbench.evaluate(replace(planted(1200), labels=labels), *QUICK, "task.splits=4")
    assert found.value[0] == pytest.approx(0.25, abs=0.045)


@dataclass(frozen=True, kw_only=True)
class Noise(View):
    def designs(self, scene):
        return {"noise": Design([torch.randn(scene.graph.num_nodes, 16)])}


@pytest.mark.parametrize("labels", [20, 80])
def test_a_view_of_noise_costs_under_half_a_point(labels):
    networks = [planted(600, inside=0.6, hint=0.4, seed=seed) for seed in range(4)]
    plain, noisy = (
        np.mean([accuracy(each, labels, views() | more)[0] for each in networks])
        for more in ({}, {"noise": Noise()})
    )
    assert 0.5 < plain < 0.97
    assert noisy > plain - 0.005


def test_a_source_helps_and_a_misleading_one_costs_under_half_a_point():
    target = planted(1000, inside=0.4, hint=0.4)
    order = torch.randperm(1000, generator=torch.Generator().manual_seed(0))
    x = target.graph.attributes + 0.5 * torch.randn(
        1000, 8, generator=torch.Generator().manual_seed(0)
    )
    graph = replace(
        planted(1000, inside=0.4, seed=1).graph,
        attributes=x,
        ids=order.numpy().astype(str).astype(object) + "s",
    )
    source = Network("source", graph, target.labels)
    shifted = replace(source, labels=replace(target.labels, values=(target.labels.values + 1) % 4))

    def score(*overrides, **source):
        few = "task.shots=5", "task.splits=6", "task.test=0.8", "features=attributes"
        return graphbench.evaluate(target, *QUICK, *few, *overrides, **source).value[0]

    alone = score()
    assert score("pretrain=supervised", source=source) > alone + 0.03
    assert score("pretrain=supervised", source=shifted) > alone - 0.005


def test_the_mixer_beats_equal_weights_with_one_label_a_class():
    networks = [planted(inside=0.25, hint=1, words=True, seed=seed) for seed in range(3)]
    mixer, equal = (
        np.mean([accuracy(each, 4, views(), how)[0] for each in networks])
        for how in ("mixer", "equal")
    )
    assert mixer > equal + 0.03


@pytest.mark.parametrize(
    ("network", "carrying"),
    [
        # Smoothed over a community, even attributes of noise tell it from the others.
        (planted(inside=0.95, hint=0), {"communities", "labels", "lookalikes", "smoothed"}),
        (planted(inside=0.25, hint=1), {"attributes", "smoothed", "trees"}),
    ],
)
def test_the_weight_goes_to_the_views_that_hold_the_labels(network, carrying):
    score, shares = accuracy(network, 120, views())
    assert score > 0.85
    assert sum(shares.get(view, 0) for view in carrying) > 0.6


def test_neighbours_that_always_differ_are_learned():
    graph = nx.bipartite.random_graph(150, 150, 0.03, seed=0)
    labels = pd.Series({node: "left" if node < 150 else "right" for node in graph})
    frame = graphbench.predict(graph, labels=labels[::3], folds=2, controls=False, workers=1)
    assert (frame.prediction == labels[frame.node.astype(int)].to_numpy()).mean() > 0.95


def test_a_run_shows_its_gain_over_the_blend_without_transfer(cli):
    job = "transfer=blend", "transfer.views.trees.trees=5", "data.graphs=2", "data.nodes=40"
    brief = "pretrain.epochs=2", "task.splits=1", "seeds=2"
    status, printed, _ = cli(*job, *brief, "out=with")
    assert status == 0
    assert "gain over no transfer" in printed
    assert "The views that carried" in printed
    cli(*job, *brief, "transfer.views.encoder=null", "controls=false", "out=without")
    cli(*job[2:], *brief, "out=direct")
    found, direct = helpers.results("with"), helpers.results("direct")
    controls = found[found.encoder == "identity"]
    assert (
        controls.value[controls.transfer == "blend"].tolist()
        == helpers.results("without").value.tolist()
    )
    assert (
        controls.value[controls.transfer == "direct"].tolist()
        == direct.value[direct.encoder == "identity"].tolist()
    )


VIEW = """
from graphbench.transfer.blend.view import Design, View

class Parity(View):
    carries_over = True

    def designs(self, scene):
        return {"parity": Design([(scene.graph.degree % 2).float()[:, None]])}
"""


def test_a_plug_in_view_is_weighed_saved_and_applied_in_a_new_process(cli):
    Path("mine/transfer").mkdir(parents=True)
    Path("mine/parity.py").write_text(VIEW)
    Path("mine/transfer/mine.yaml").write_text(
        "defaults: [blend]\nviews: {parity: {_target_: parity.Parity}, trees: {trees: 10}}\n"
    )
    graph = nx.barabasi_albert_graph(200, 6, seed=0)
    nx.to_pandas_edgelist(graph).to_csv("edges.csv", index=False)
    odd = pd.Series({node: "odd" if degree % 2 else "even" for node, degree in graph.degree})
    odd[::2].rename_axis("node").to_csv("labels.csv")
    data = "predict", "data=file", "data.target=edges.csv"
    learn = "transfer=mine", "data.labels=labels.csv", "folds=2", "out=first"
    assert "predictions: parity" in cli(*data, *learn, "--config-dir", "mine")[1]
    assert "needs the plug-in 'parity.Parity'" in cli(*data, "model=first/model.pt")[2]
    apply = *data, "model=first/model.pt", "--config-dir", "mine"
    assert "cross-validated accuracy was 100.0" in cli(*apply, "out=here")[1]
    subprocess.run([sys.executable, "-m", "graphbench", *apply, "out=there"], check=True)
    here, there = (pd.read_parquet(f"{each}/predictions.parquet") for each in ("here", "there"))
    assert here.equals(there)
    assert here.prediction.tolist() == odd[here.node.astype(int)].tolist()


def test_the_saved_model_is_scored_without_the_views_that_do_not_carry_over():
    network = planted(inside=0.95, hint=0)
    frame = graphbench.predict(
        network, "transfer.views.smoothed=null", "transfer.views.trees=null", folds=2, workers=1
    )
    scores = {q["model"]: q["value"] for q in frame.attrs["quality"] if q["metric"] == "accuracy"}
    assert scores["model"] > 0.9
    assert scores["saved model"] < 0.8  # the communities differ a little in their degrees
    assert scores["attributes"] < 0.4


def test_a_view_that_only_recognises_groups_gets_little_weight():
    """Each group has one label, of which only the attribute tells anything about a new group."""
    rng, groups = np.random.default_rng(0), torch.arange(480) // 8
    truth = rng.integers(2, size=60)[groups]
    x, sites = (
        torch.tensor(truth + rng.normal(size=480)).float()[:, None],
        rng.normal(size=(60, 60)),
    )

    class Site(View):
        def designs(self, scene):
            return {"site": Design([torch.tensor(sites[groups]).float()])}

    graph = Graph.from_edges([], [], 480, attributes=x)
    scene, known = known_of(Network("", graph, Labels.from_values(truth)), 480)
    chosen = {"attributes": views()["attributes"], "site": Site()}
    by_node, by_group = (
        Panel.of(chosen, scene, known, g).mixed("mixer")[0].shares for g in (None, groups)
    )
    assert by_node["site"] > 0.7
    assert by_group["attributes"] > 0.7


@pytest.mark.parametrize(
    ("overrides", "transfer", "probe"),
    [
        ((), "blend", "ensemble"),
        (("probe=svm",), "direct", "svm"),
        (("task=link",), "direct", "linear"),
        (("data=mutag",), "direct", "ensemble"),
        (("transfer=post-finetune",), "post-finetune", "linear"),
    ],
)
def test_the_best_recipe_serves_every_task(overrides, transfer, probe):
    job = Job.of(settings("recipe=best", *overrides))
    job.check_scoring()
    assert (job.settings.transfer["_name_"], job.settings.probe["_name_"]) == (transfer, probe)


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        (("task=link",), "Use task=node or task=graph"),
        (("transfer.views.labels=3",), "null leaves a view out"),
        (("pretrain=supervised", "features=degree"), "Name another graph as data.source"),
    ],
)
def test_what_a_blend_cannot_do_is_refused(overrides, message):
    with pytest.raises(GraphbenchError, match=message):
        graphbench.evaluate(planted(60), *QUICK, *overrides)


def test_graphanys_draw_has_twenty_labels_for_each_class_in_all():
    labels = Labels.from_values(np.repeat([0, 1], [300, 100]))
    task = Job.of(settings("task=graphany")).task
    assert isinstance(task, GraphAnySplits)
    for split in task.pose(replace(planted(), labels=labels), 0).splits:
        assert labels.values[split.known].bincount().tolist() == [30, 10]
        assert labels.values[split.test].bincount().tolist() == [135, 45]
        assert not torch.isin(split.test, split.known).any()
