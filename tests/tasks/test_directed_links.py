import numpy as np
import pandas as pd
import pytest
import torch

import graphbench
from graphbench.config.build import build
from graphbench.graph import Graph
from graphbench.tasks import Task
from tests.helpers import settings
from tests.payments import payments

FRAME = payments(30, 500)[0]


def pose(network):
    return build("task", settings("task=link").task, Task).pose(network, 0)


def as_set(pairs):
    return set(map(tuple, pairs.flatten(1).T.tolist()))


@pytest.mark.parametrize("directed", [True, False])
def test_the_visible_graph_is_the_file_without_the_held_out_rows(directed):
    problem = pose(graphbench.load(FRAME, directed=directed))
    held = torch.cat([problem.valid.pairs, problem.test.pairs], dim=1)
    held = as_set(held) if directed else as_set(held) | as_set(held.flip(0))
    kept = [pair not in held for pair in zip(FRAME.sender, FRAME.receiver, strict=True)]
    assert problem.graph.digest == graphbench.load(FRAME[kept], directed=directed).graph.digest


def test_the_reverse_of_an_edge_may_be_a_rival_and_an_edge_never():
    network = graphbench.load(FRAME)
    links, candidates = (
        set(zip(FRAME.sender, FRAME.receiver, strict=True)),
        pose(network).test_pairs,
    )
    rivals = as_set(candidates.pairs[:, :, 1:][:, candidates.usable[:, 1:]])
    assert not rivals & links
    assert {(b, a) for a, b in rivals} & links
    every = torch.cartesian_prod(torch.arange(30), torch.arange(30)).T
    assert as_set(every[:, network.graph.has_edges(every)]) == links


def test_a_named_time_holds_out_the_latest_edges_and_every_later_row():
    problem = pose(graphbench.load(FRAME, time="date"))
    born = FRAME.groupby(["sender", "receiver"]).date.min()
    train, valid, test = (
        born[sorted(as_set(part.pairs))] for part in (problem.train, problem.valid, problem.test)
    )
    assert train.max() < valid.min() and valid.max() < test.min()
    assert len(test) == round(len(born) / 10)
    earlier = graphbench.load(FRAME[FRAME.date < valid.min()], time="date")
    assert problem.graph.digest == earlier.graph.digest


def test_another_source_loses_the_held_out_pairs_and_their_values():
    problem = pose(graphbench.load(FRAME))
    visible = problem.visible(graphbench.load(FRAME[:400]))
    assert not visible.has_edges(problem.test.pairs).any()
    assert torch.equal(Graph.from_edges(*visible.edge_list.ends, 30).edges, visible.edges)


def test_the_head_tells_an_edge_from_its_reverse():
    """Every edge runs from the first half to the second, so the best symmetric score is 0.76."""
    ends = np.random.default_rng(0).integers(50, size=(600, 2)) + np.array([0, 50])
    frame = pd.DataFrame(ends, columns=["payer", "payee"])
    options = "task=link", "features=flows", "pretrain=none", "seeds=1", "controls=false"
    scores = graphbench.evaluate(frame, *options, "task.test=0.3").set_index("metric").value
    assert scores["auroc"] > 0.8
