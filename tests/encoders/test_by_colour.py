"""GIN's shortcut for batches of graphs, against the layers themselves."""

from copy import deepcopy
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch.testing import assert_close

from graphbench.encoders.colours import Colours, Operator
from graphbench.graph import Graph, SparseRows, dense
from graphbench.graph.rows import to_scipy
from graphbench.randomness import Stream
from tests.helpers import graph_of, graphs, model, path_graph, random_graph

PAPER = "encoder.mlp_layers=2 encoder.double_norm=false encoder.depth=3 encoder.output=all"
ZERO = f"{PAPER} encoder.epsilon=0 encoder.learn_epsilon=false"
EDGES = "encoder.edge_attributes=[amount,count]"


def with_amounts(members):
    graph = Graph.union(members)
    amounts = pd.DataFrame({"amount": np.arange(graph.num_edges) % 3 * 1.5})
    return replace(graph, edge_list=replace(graph.listed_edges, values=amounts))


SET = with_amounts([*(random_graph(9, 4 + seed, seed) for seed in range(8)), graph_of([], 1)])


def gin(choice):
    encoder = model("encoder.width=5", *choice.split(), in_width=3).encoder.double()
    with Stream(0):
        for parameter in encoder.parameters():
            if parameter.requires_grad:
                parameter.data += 0.3 * torch.randn_like(parameter)
    return encoder


def tags(graph):
    return torch.eye(3).double()[graph.all_nodes % 5 // 2]


def assert_alike(choice, graph, members):
    fast, x = gin(choice), tags(graph)
    plain, (part, nodes) = deepcopy(fast), graph.select(members)
    everyone = torch.arange(graph.num_members)
    _, embed, embed_all = fast.shortcut(graph, x)([members[:1], members, everyone])
    ours, theirs = embed(), plain.graphs(part, x[nodes])
    assert_close(ours, theirs)
    for rows in (ours, theirs):
        rows.sin().sum().backward()
    for one, other in zip(fast.parameters(), plain.parameters(), strict=True):
        if one.requires_grad:
            assert_close(torch.zeros_like(one) if one.grad is None else one.grad, other.grad)

    with fast.calibrating(), plain.calibrating():
        assert_close(embed(), plain.graphs(part, x[nodes]))
    assert_close(fast.state_dict(), plain.state_dict())
    with torch.no_grad():  # other graphs, at the statistics of these
        assert_close(embed_all(), plain.graphs(graph, x))


@pytest.mark.parametrize(
    "choice",
    [
        "",
        PAPER,
        ZERO,
        f"{ZERO} encoder.pooling=mean encoder.last_width=2",
        f"{PAPER} encoder.learn_epsilon=false encoder.output=layers",
        f"{PAPER} encoder.aggregation=mean",
        f"{PAPER} encoder.aggregation=mean encoder.self_loops=true",
        "encoder.depth=1 encoder.mlp_layers=3",
        EDGES,
        f"{ZERO} {EDGES}",
        f"{PAPER} {EDGES} encoder.aggregation=mean encoder.self_loops=true",
    ],
)
def test_values_gradients_and_statistics_are_those_of_the_layers(choice):
    assert_alike(choice, SET, torch.tensor([7, 0, 8, 3, 4]))


@settings(max_examples=12, derandomize=True, deadline=None)
@given(st.lists(graphs(), min_size=1, max_size=4), st.data())
def test_any_batch_of_any_graphs(members, data):
    chosen = data.draw(st.lists(st.integers(0, len(members) - 1), min_size=1, unique=True))
    # With a path, since a BatchNorm magnifies rounding errors where all the nodes are alike.
    graph = with_amounts([*members, path_graph(6)])
    for choice in (PAPER, f"{PAPER} {EDGES}"):
        assert_alike(choice, graph, torch.tensor([*chosen, len(members)]))


def test_batches_that_are_collated_one_at_a_time(monkeypatch):
    monkeypatch.setattr("graphbench.encoders.colours.COLOURS_AT_ONCE", 1)
    assert_alike(PAPER, SET, torch.tensor([5, 2]))


def test_a_set_without_edges():
    assert_alike(EDGES, with_amounts([graph_of([], 4), graph_of([], 5)]), torch.tensor([1]))


def test_a_batch_without_edges():
    assert_alike(EDGES, with_amounts([path_graph(3), graph_of([], 5)]), torch.tensor([1]))


def test_sparse_inputs_give_the_same_rows():
    encoder, x, members = (
        gin(PAPER).float(),
        SparseRows.from_scipy(to_scipy(tags(SET))),
        torch.arange(9),
    )
    assert_close(
        next(encoder.shortcut(SET, x)([members]))(),
        encoder.graphs(SET, dense(x)),
        atol=1e-3,
        rtol=1e-3,
    )


def test_a_round_has_one_row_a_colour():
    paths = Graph.union([path_graph(7), path_graph(7), path_graph(2)])
    colours = Colours(paths, torch.ones(16, 1), None, 3, [Operator(1, 1)])
    (batch,) = colours.batches([torch.arange(2)], mean_pooling=False)
    counts = [sorted((14 * each).round().tolist()) for each in batch.shares]
    assert counts == [[14], [4, 10], [4, 4, 6], [2, 4, 4, 4]]


@pytest.mark.parametrize(
    "choice",
    [
        "aggregation=max",
        "pooling=max",
        "norm=layer",
        "norm=none",
        "activation=prelu",
        "activation=none",
        "plain_last=true",
        "dropout=0.1",
        "skip=true",
        "input_layer=true",
        "global_embedding=true",
        "unit_length=true",
        "id_gnn=fast",
        "id_gnn=full",
        "direction=both",
        "edge_weight=count",
    ],
)
def test_any_other_network_takes_no_shortcut(choice):
    assert gin(f"encoder.{choice}").shortcut(SET, tags(SET)) is None


def test_fixed_statistics_take_no_shortcut():
    encoder = gin(PAPER)
    encoder.fix_statistics()
    assert encoder.shortcut(SET, tags(SET)) is None


@pytest.mark.parametrize("aggregation", ["mean", "max"])
def test_self_loops_reduce_a_node_together_with_its_neighbours(aggregation):
    choice = f"encoder.aggregation={aggregation} encoder.self_loops=true encoder.double_norm=false"
    layer, x = gin(choice).blocks[0].layer, tags(SET) - SET.all_nodes[:, None].sin()
    around = [SET.adjacency.senders[SET.adjacency.receivers == node] for node in SET.all_nodes]
    reduce = {"mean": torch.mean, "max": torch.amax}[aggregation]
    rows = torch.stack(
        [reduce(torch.cat([x[each], own[None]]), 0) for each, own in zip(around, x, strict=True)]
    )
    assert_close(layer(SET, x), layer.first(rows + layer.epsilon * x))
