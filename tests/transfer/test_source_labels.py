from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import Ridge

import graphbench
from graphbench import GraphbenchError, Network
from graphbench.data import Labels
from graphbench.graph import Graph, dense
from graphbench.tasks.overlap import shared_keys
from graphbench.transfer.carrying.carrier import with_shares
from graphbench.transfer.carrying.views import STEPS, Views, ridge
from tests.helpers import matrix_of, needs_data, random_graph

NAMES = np.array(["art", "law", "math"])
ONE = {"seeds": 1, "workers": 1, "controls": False}


def papers(prefix, seed, size=80, inside=0.08, shift=0):
    """Three fields that mostly cite themselves, each with ten words that it uses more."""
    graph = nx.planted_partition_graph(3, size, inside, 0.008, seed=seed)
    field, random = np.arange(3 * size) // size, np.random.default_rng(seed)
    words = random.random((3 * size, 120)) < 0.03 + 0.14 * (np.arange(120) // 10 == field[:, None])
    words[:, 60:] = False
    graph = nx.relabel_nodes(graph, lambda node: f"{prefix}{node:03}")
    attributes = np.roll(words, shift, axis=1).astype(float)
    return graphbench.load(graph, name=prefix, labels=NAMES[field], attributes=attributes)


SOURCE, TARGET = papers("s", 0), papers("t", 1)
TRUTH = NAMES[TARGET.labels.values]


def relabelled(network, values, names=None):
    return replace(network, labels=Labels(values, names or network.labels.classes))


def accuracy(*overrides, target=TARGET, source=SOURCE, **keywords):
    frame = graphbench.evaluate(target, *overrides, source=source, **ONE | keywords)
    return frame[frame.metric == "accuracy"].value.iloc[0]


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.integers(0, 99), st.integers(2, 30), st.integers(1, 6))
def test_ridge_is_scikit_learns(seed, rows, columns):
    random = np.random.default_rng(seed)
    x, y = random.random((rows, columns)), random.random((rows, 2))
    expected = Ridge(alpha=3).fit(x, y).coef_.T
    assert ridge(sparse.csr_array(x), y, 3) == pytest.approx(expected, abs=1e-5)


def test_views_are_tf_idf_ranks_and_powers_of_gcns_operator():
    graph, words = random_graph(), torch.rand(30, 5).lt(0.4).float()
    other = torch.randperm(30)[:, None].float()
    z = torch.cat([words * torch.arange(1, 6), other.exp()], 1)
    views = Views.of(z, graph, np.arange(6) < 5)
    expected = TfidfTransformer().fit_transform(words).toarray()
    assert views.words.toarray() == pytest.approx(expected, abs=1e-6)
    assert views.ranks == pytest.approx((other.numpy() + 0.5) / 30)

    looped = matrix_of(graph.adjacency).numpy() + np.eye(30)
    step, scores = looped / np.sqrt(np.outer(looped.sum(0), looped.sum(0))), other.numpy() - 14.5
    for count, found in zip(STEPS, views.smoothed(scores), strict=True):
        power = np.linalg.matrix_power(step, count) @ scores
        assert found == pytest.approx(power - power.mean(), abs=1e-4)


def test_shares_are_met_by_a_bias_alone():
    logits, shares = np.random.default_rng(0).normal(size=(50, 3)), np.array([0.7, 0.2, 0.1])
    found = with_shares(logits, shares)
    assert found.mean(0) == pytest.approx(shares)
    odds = np.log(found) - logits
    assert (odds - odds[:, :1]).std(0) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    "choice",
    [
        "transfer=zero-shot",
        "transfer=self-train",
        "transfer=direct",
        "transfer=post-finetune transfer.epochs=30 transfer.encoder_lr=[0.1]",
        "transfer=joint-finetune transfer.epochs=30 transfer.encoder_lr=[0.1]",
    ],
)
def test_supervised_pretraining_under_every_mode(choice):
    short = ("pretrain=supervised", "pretrain.epochs=30", "task.splits=1", "encoder=gcn")
    assert accuracy(*short, *choice.split()) > 0.8


def test_classes_are_matched_by_name():
    backwards = relabelled(SOURCE, 2 - SOURCE.labels.values, ("math", "law", "art"))
    assert accuracy("recipe=label-transfer", source=backwards) > 0.9
    swapped = relabelled(SOURCE, SOURCE.labels.values, ("law", "art", "math"))
    assert accuracy("recipe=label-transfer", source=swapped) == pytest.approx(1 / 3, abs=0.05)
    strange = relabelled(SOURCE, SOURCE.labels.values, ("a", "b", "c"))
    with pytest.raises(GraphbenchError, match="shares none"):
        accuracy("recipe=label-transfer", source=strange)


def test_the_store_tells_a_sources_labels_apart():
    wrong = relabelled(SOURCE, (SOURCE.labels.values + 1) % 3)
    renamed = relabelled(SOURCE, SOURCE.labels.values, ("law", "math", "art"))
    right, *others = (
        accuracy("recipe=label-transfer", source=each, store="store")
        for each in (SOURCE, wrong, renamed)
    )
    assert right > 0.9
    assert max(others) < 0.1


@pytest.mark.parametrize("task", ["node", "graph"])
@pytest.mark.parametrize("same_graph", [True, False])
def test_labels_that_can_only_be_memorised_do_not_reach_the_test(task, same_graph):
    """Every item has a word of its own and a random label, so a leak would score 100%."""
    count, random = 200, np.random.default_rng(0)
    labels = Labels.from_values(random.integers(2, size=count))

    def network(seed):
        ids = np.array([f"n{each}" for each in range(count)], object)
        graph = replace(random_graph(count, 200, seed), attributes=torch.eye(count), ids=ids)
        if task == "node":
            return Network(f"g{seed}", graph, labels, namespace="people")
        sizes = np.ones(count, int)
        order = torch.arange(count).roll(seed)
        graph = Graph.from_edges([], [], count, sizes=sizes, attributes=torch.eye(count)[order])
        return Network(f"g{seed}", graph, None, replace(labels, values=labels.values[order]))

    target, source = network(0), network(0 if same_graph else 1)
    choice = ("recipe=label-transfer", "features=attributes", f"task={task}")
    frame = graphbench.evaluate(target, *choice, source=source, **ONE | {"seeds": 4})
    assert frame.value.mean() < 0.65
    assert any("only the training labels" in note for note in frame.attrs["notes"])


def test_a_checkpoint_carries_its_head_and_is_not_tested_on_its_own_labels():
    graphbench.pretrain(SOURCE, "pretrain=supervised", "encoder=identity").save("head.pt")
    arguments = {"checkpoint": "head.pt", "transfer": "zero-shot", "source": None}
    assert accuracy(**arguments) > 0.9
    with pytest.raises(GraphbenchError, match="has learned the labels of s"):
        accuracy(target=SOURCE, **arguments)


@pytest.mark.parametrize(
    ("choice", "source", "message"),
    [
        ("transfer=zero-shot", SOURCE, "Use pretrain=supervised"),
        ("pretrain=supervised encoder=identity", SOURCE, "learns only a head"),
        ("recipe=label-transfer task=link", SOURCE, "Use task=node or task=graph"),
        ("pretrain=supervised task=cluster", TARGET, "too few labels besides"),
        ("pretrain=supervised", replace(SOURCE, labels=None), "data.source_labels"),
        (
            "recipe=label-transfer",
            replace(SOURCE, labels=Labels(torch.rand(240), ("size",), "numbers")),
            "only classes are carried",
        ),
    ],
)
def test_refusals(choice, source, message):
    with pytest.raises(GraphbenchError, match=message):
        accuracy(*choice.split(), source=source)


def test_numbers_pretrain_an_encoder():
    degrees = Labels(SOURCE.graph.degree.double(), ("degree",), "numbers")
    choice = ("pretrain=supervised", "features=degree", "pretrain.epochs=40")
    curve = graphbench.pretrain(replace(SOURCE, labels=degrees), *choice).curve
    assert curve[-1]["loss"] < 0.1  # of standardised labels, so a constant would lose 1


def test_predict_from_files_with_no_target_label_and_its_saved_model(cli):
    for network in (SOURCE, TARGET):
        name, graph = network.name, network.graph
        pd.DataFrame(graph.names[graph.edges.T], columns=["from", "to"]).to_csv(
            f"{name}.csv", index=False
        )
        words = pd.DataFrame(dense(graph.attributes).numpy(), graph.names)
        words.add_prefix("w").to_csv(f"{name}_words.csv", index_label="id")
    fields = pd.Series(NAMES[SOURCE.labels.values], SOURCE.graph.names, name="field")
    fields.to_csv("fields.csv", index_label="id")
    target = ("predict", "data=file", "data.target=t.csv", "data.attributes=t_words.csv")
    source = "data.source=s.csv data.source_attributes=s_words.csv data.source_labels=fields.csv"
    status, printed, error = cli(*target, *source.split(), "out=first")
    assert (status, error) == (0, "")
    assert "QUALITY ON THE TARGET IS UNKNOWN" in printed
    assert "UNLIKE" not in printed
    first = pd.read_parquet("first/predictions.parquet")
    assert (first.prediction == TRUTH[first.node.str[1:].astype(int)]).mean() > 0.9

    torch.load(Path("first/model.pt"), weights_only=True)
    assert cli(*target, "model=first/model.pt", "out=again")[0] == 0
    pd.testing.assert_frame_equal(pd.read_parquet("again/predictions.parquet"), first)


@pytest.mark.parametrize(
    ("target", "sign"),
    [(papers("t", 1, shift=60), "other words"), (papers("t", 1, inside=0.002), "less alike")],
)
def test_predict_says_when_the_target_is_unlike_the_source(target, sign):
    notes = graphbench.predict(replace(target, labels=None), source=SOURCE).attrs["notes"]
    assert any("TOO UNLIKE" in note and sign in note for note in notes)


def with_labels(nodes):
    values = torch.full((240,), -1)
    values[nodes] = TARGET.labels.values[nodes]
    return relabelled(TARGET, values)


def test_many_labels_overrule_a_misleading_source():
    wrong = relabelled(SOURCE, (SOURCE.labels.values + 1) % 3)
    frame = graphbench.predict(with_labels(torch.arange(0, 240, 2)), source=wrong, folds=2)
    assert (frame.prediction == TRUTH)[1::2].mean() > 0.85


def test_a_class_that_only_the_target_has_is_learned_from_its_labels():
    values = SOURCE.labels.values
    two = relabelled(SOURCE, torch.where(values < 2, values, -1), ("art", "law"))
    frame = graphbench.predict(with_labels(torch.arange(0, 240, 20)), source=two, folds=2)
    assert (frame.prediction[160:] == "math").mean() > 0.7
    assert "Classes of t that the source lacks: math." in frame.attrs["notes"]


def test_predict_keeps_the_targets_own_labels_out_of_the_source():
    frame = graphbench.predict(with_labels(torch.arange(0, 240, 20)), source=TARGET, folds=2)
    assert "Left out of t: 12 labels of the target's own nodes." in frame.attrs["notes"]


@needs_data("twitch")
def test_the_families_load_and_their_members_share_no_node():
    for first, second, nodes, edges in (
        ("acmv9", "dblpv7", 5484, 8117),
        ("twitch-ru", "twitch-ptbr", 1912, 31299),
    ):
        source, target = graphbench.load(first), graphbench.load(second)
        assert (target.graph.num_nodes, target.graph.num_edges) == (nodes, edges)
        assert source.labels.classes == target.labels.classes
        assert shared_keys(source, target, "nodes") is None
