from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from graphbench import GraphbenchError, evaluate, load
from graphbench.data import Labels, Network
from graphbench.graph import Graph
from graphbench.report.comparison_table import comparison_table
from graphbench.report.outcome import Arm, Outcome, Score
from graphbench.report.results import NAMES, compare, long_form
from graphbench.similarity.logme import logme
from graphbench.tasks.graph import GraphClassification
from graphbench.tasks.node import NodeClassification
from tests.helpers import path_graph

BUDGET = {"split": "auto", "shots": None, "evaluate_on": "test", "validation": 0.2}
NODE = NodeClassification(**BUDGET, splits=3, test=0.2, stratify=True, balance=False)
GRAPH = GraphClassification(**BUDGET, folds=4, batch_size=8)
ITEMS = torch.arange(60)
LABELS = Labels(torch.where(ITEMS == 59, -1, ITEMS % 2), ("a", "b"))
GIVEN = ITEMS[:30], ITEMS[30:40], ITEMS[40:]


def nodes(**fields):
    return Network("g", path_graph(60), **{"labels": LABELS} | fields)


def graphs(**fields):
    return Network(
        "g",
        Graph.union([path_graph(2 + i % 5) for i in range(60)]),
        **{"graph_labels": LABELS} | fields,
    )


def parts(split):
    return [sorted(part.tolist()) for part in (split.train, split.valid, split.test)]


def test_a_files_splits_are_all_used_by_default():
    target = nodes(node_splits=(GIVEN, GIVEN[::-1]))
    problem = NODE.pose(target, 3)
    assert parts(problem.splits[0]) == [[*range(30)], [*range(30, 40)], [*range(40, 59)]]
    assert problem.splits[1].known.tolist() == [*range(40, 59)]
    assert "the 2 splits that g came with" in problem.notes()[0]
    assert len(replace(NODE, split="random").pose(target, 3).splits) == 3


def test_validation_is_carved_from_training_and_probes_keep_it():
    (split,) = NODE.pose(nodes(node_splits=((GIVEN[0], ITEMS[:0], GIVEN[2]),)), 0).splits
    assert sorted(split.known.tolist()) == [*range(30)]
    assert LABELS.values[split.valid].bincount().tolist() == [3, 3]


def test_masks_that_test_nothing_fall_back_unless_they_were_asked_for():
    target = nodes(node_splits=((GIVEN[0], GIVEN[1], ITEMS[59:]),))
    assert "Not used: the public split" in NODE.pose(target, 0).notes()[0]
    with pytest.raises(GraphbenchError, match=r"test part .* too few labels"):
        NODE.pose(replace(target, splits_named=True), 0)


@pytest.mark.parametrize(
    ("task", "fields", "message"),
    [
        (NODE, {"node_splits": ((ITEMS[:42], ITEMS[:0], GIVEN[2]),)}, "overlap in 2 items"),
        (NODE, {"node_groups": ITEMS % 2}, "labels in 3 groups, not 2"),
        (NODE, {"node_groups": ITEMS, "node_times": ITEMS.double()}, "Choose task.split"),
        (replace(NODE, split="time"), {}, "Give data.label_time"),
        (replace(NODE, balance=True), {"labels": Labels(ITEMS / 7, ("y",), "numbers")}, "classes"),
    ],
)
def test_refusals(task, fields, message):
    with pytest.raises(GraphbenchError, match=message):
        task.pose(nodes(**fields), 0)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 1000), st.integers(3, 25))
def test_groups_stay_whole_and_times_stay_in_order(seed, count):
    keys = torch.from_numpy(np.random.default_rng(seed).permutation(60) % count)
    folds = GRAPH.pose(graphs(graph_groups=keys), seed).splits
    assert sorted(torch.cat([fold.test for fold in folds]).tolist()) == [*range(59)]
    for split in [*NODE.pose(nodes(node_groups=keys), seed).splits, *folds]:
        groups = [set(keys[part].tolist()) for part in parts(split)]
        assert all(groups) and sum(map(len, groups)) == count
        assert sum(map(len, parts(split))) == 59
    for task, target in ((NODE, nodes(node_times=keys / 1)), (GRAPH, graphs(graph_times=keys / 1))):
        (split,) = task.pose(target, seed).splits
        train, valid, test = (keys[part] for part in parts(split))
        assert train.max() < valid.min() and valid.max() < test.min()


def test_the_interval_counts_groups_and_knows_fixed_splits():
    def measured(target):
        problem = NODE.pose(target, 0)
        test = problem.splits[0].test
        return problem.measure(np.eye(2)[test % 3 % 2], test)["accuracy"]

    assert len(measured(nodes(node_groups=ITEMS // 4)).errors) == 3
    assert measured(nodes(node_splits=(GIVEN, GIVEN))).test_share == 1
    # Given folds keep 1 / k + test / train of the variance, as drawn ones do.
    folds = tuple((ITEMS[k != ITEMS % 5], ITEMS[:0], ITEMS[k::5]) for k in range(5))
    share = measured(nodes(node_splits=folds)).test_share
    assert share / (1 - share) == pytest.approx(1 / 5 + 1 / 4)


def test_one_split_of_graphs_is_repeated_over_seeds():
    frame = evaluate(graphs(graph_splits=(GIVEN,)), "task=graph", "pretrain=none", "controls=false")
    assert frame.seed.tolist() == [*range(10)]


def heavy_tailed():
    graph = nx.barabasi_albert_graph(150, 2, seed=0)
    return graph, np.array([degree for _, degree in graph.degree])


@pytest.mark.parametrize("transfer", ["direct", "post-finetune", "joint-finetune"])
def test_every_transfer_mode_learns_millions_and_several_labels(transfer):
    graph, degree = heavy_tailed()
    quick = [
        f"transfer={transfer}",
        "pretrain=dgi",
        "pretrain.epochs=2",
        "seeds=1",
        "task.splits=1",
    ]
    if transfer != "direct":
        quick += ["transfer.epochs=60", "transfer.encoder_lr=[1.0]"]
    flags = np.stack([degree > 2, np.where(np.arange(150) % 3, degree > 4, np.nan)], axis=1)
    for labels, leading in ((1e9 + 1e6 * degree + 0.5, "r2"), (flags, "auroc")):
        frame = evaluate(graph, *quick, "controls=false", labels=labels)
        assert frame.metric[0] == leading and frame.value[0] > 0.7


def test_the_mean_baseline_knows_no_test_label():
    labels = Labels(torch.where(ITEMS < 40, ITEMS % 2, 100 + ITEMS % 2).double(), ("y",), "numbers")
    scores = NODE.pose(nodes(labels=labels, node_splits=(GIVEN,)), 0).baselines(None)["mean"]
    assert scores["mae"][0].value == 100


def test_errors_are_shown_unscaled_and_lower_is_better():
    def arm(role, values):
        scores = [Score("g", seed, "mae", [value]) for seed, value in enumerate(values)]
        return Arm(role, dict.fromkeys(NAMES, "x") | {"pretrain": role}, scores)

    outcome = Outcome([arm("method", [1200, 1400]), arm("untrained", [1500, 1700])], 1, False)
    assert comparison_table(compare([outcome])).rows[0][-3:] == ["1,300 ± 141", "1,600", "+300"]
    assert long_form([outcome]).value.tolist() == [1200, 1400, 1500, 1700]


def test_logme_prefers_the_embedding_that_explains_numbers_at_any_scale():
    good, bad = np.random.default_rng(0).normal(size=(2, 80, 3))
    y = good[:, 0] + 0.1 * bad[:, 0]
    assert logme(good, 1e6 * y + 1e9) == pytest.approx(logme(good, y))
    assert logme(good, y) > logme(bad, y) + 1


def test_a_question_about_a_files_own_labels_waits_for_a_task():
    np.savez("a.npz", edge_index=np.array([[0], [1]]), y=np.arange(60) * 7)
    with pytest.raises(GraphbenchError, match=r"data\.label_kind=numbers"):
        NODE.pose(load("a.npz"), 0)
