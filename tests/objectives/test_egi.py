import math

import pytest
import torch
import torch.nn.functional as F
from torch.testing import assert_close

from graphbench.errors import GraphbenchError
from graphbench.graph.sampling import sample_ego_trees
from graphbench.objectives import Batch
from tests.helpers import model, path_graph, random_graph


@pytest.mark.parametrize("score", ["edge", "ego"])
def test_a_zero_scorer_gives_zero(score):
    egi, graph = model(f"pretrain.score={score}"), random_graph()
    for parameter in egi.objective.out.parameters():
        parameter.detach().zero_()
    loss = egi.objective.loss(egi.encoder, Batch(graph, torch.randn(30, 4), graph.all_nodes))
    assert loss.item() == pytest.approx(0, abs=1e-6)


def test_the_loss_edge_by_edge_on_a_path():
    egi = model("pretrain.hops=3", "pretrain.width=6", "encoder.width=5").objective.double()
    x, z, centres = torch.randn(5, 4).double(), torch.randn(2, 1, 5).double(), torch.tensor([0])
    tree = sample_ego_trees(path_graph(5).adjacency, centres, 3, fanout=2, outward=True)
    w = torch.cat([egi.from_centre.weight, egi.from_state.weight, egi.from_input.weight.T], dim=1)

    def logit(centre, state, q):
        return egi.out((w @ torch.cat([centre, state, x[q]]) + egi.from_centre.bias).relu())

    phi = egi.phi(x)
    first = (phi[1] + phi[0]).relu()
    states = [torch.zeros(6), first, (phi[2] + egi.psi(first)).relu()]
    own, other = (torch.cat([logit(each[0], states[p], p + 1) for p in range(3)]) for each in z)
    expected = F.softplus(-own).mean() + F.softplus(other).mean() - 2 * math.log(2)
    assert_close(egi.tree_loss(z, x, centres, tree), expected)

    # With each centre as its own negative there is nothing to tell apart.
    same = egi.tree_loss(z[[0, 0]], x, centres, tree)
    assert_close(same, (F.softplus(own) + F.softplus(-own)).mean() - 2 * math.log(2))
    assert same > 0


def test_an_ego_graphs_logits_do_not_depend_on_its_batch():
    egi, graph = model().objective, path_graph(8)
    x, z = torch.randn(8, 4), torch.randn(2, 8, 32)

    def logits(centres):
        return egi.logits(
            z[:, centres], x, centres, sample_ego_trees(graph.adjacency, centres, 2, 5)
        )

    assert_close(logits(graph.all_nodes)[:, [3]], logits(torch.tensor([3])))


def test_too_many_hops_are_refused():
    egi, graph = model("pretrain.hops=12"), random_graph()
    with pytest.raises(GraphbenchError, match=r"pretrain\.hops"):
        egi.objective.loss(egi.encoder, Batch(graph, torch.randn(30, 4), graph.all_nodes))
