import math

import pytest
import torch
import torch.nn.functional as F
from torch.testing import assert_close

from graphbench.graph import Graph
from graphbench.graph.rows import compact
from graphbench.objectives import Batch, structural
from graphbench.objectives.augmentations import drop_edges, mask_columns
from graphbench.objectives.graphmae import scaled_cosine_error
from graphbench.objectives.gvae import kl_divergence
from graphbench.objectives.maskgnn import choose_in_each_graph
from graphbench.objectives.reconstruction import reconstruction, sample_pairs
from graphbench.randomness import Stream
from tests.helpers import matrix_of, model, path_graph, random_graph

LN2 = math.log(2)
GRAPH = random_graph()


def batch(graph=GRAPH, x=None):
    return Batch(graph, torch.randn(graph.num_nodes, 4) if x is None else x, graph.all_nodes)


def zero(*modules):
    for module in modules:
        for parameter in module.parameters():
            parameter.detach().zero_()


def loss(made, on=None):
    return made.objective.loss(made.encoder, on or batch()).item()


def spy_on(encoder):
    """The inputs and outputs of each call."""
    calls = []
    encoder.register_forward_hook(lambda _, arguments, z: calls.append((arguments[1], z)))
    return calls


@pytest.mark.parametrize("name", ["dgi", "mvc"])
def test_a_zero_scorer_gives_ln_2_and_constant_inputs_no_less(name):
    made = model(f"pretrain={name}")
    assert loss(made, batch(x=torch.ones(30, 4))) >= LN2
    zero(made.objective.scorer)
    assert loss(made) == pytest.approx(LN2)


def test_dgi_by_hand():
    dgi = model("pretrain=dgi")
    calls, value = spy_on(dgi.encoder), loss(dgi)
    (x, real), (shuffled, corrupted) = calls
    assert_close(x.sort(0).values, shuffled.sort(0).values)
    key = real.mean(0).sigmoid() @ dgi.objective.scorer.bilinear.weight
    labels = torch.tensor([1.0] * 30 + [0.0] * 30)
    assert value == pytest.approx(
        F.binary_cross_entropy_with_logits(torch.cat([real, corrupted]) @ key, labels).item()
    )


def test_mvc_deploys_the_sum_of_its_views():
    mvc, x = model("pretrain=mvc"), torch.randn(30, 4)
    assert_close(
        mvc.deployed().nodes(GRAPH, x),
        mvc.encoder.nodes(GRAPH, x) + mvc.objective.diffusion(GRAPH, x),
    )


def test_gmi_with_zero_scorers_and_zero_embeddings():
    gmi = model("pretrain=gmi", "pretrain.project=false").objective
    zero(gmi.own_scorer, gmi.neighbour_scorer)
    half = (2 * GRAPH.num_edges + 30) / 2
    expected = [1.448154, 1.448154, LN2 * (2 + (900 - 2 * half) / (900 - half))]
    assert [term.item() for term in gmi.terms(torch.zeros(30, 32), batch())] == pytest.approx(
        expected
    )


@pytest.mark.parametrize("weighting", ["mean", "adaptive"])
def test_gmi_by_hand_on_a_path(weighting):
    gmi = model(
        "pretrain=gmi", f"pretrain.weighting={weighting}", "pretrain.project=false"
    ).objective
    on, h = batch(path_graph(4)), 0.3 * torch.randn(4, 32)
    a, other = matrix_of(on.graph.adjacency).float(), ~torch.eye(4, dtype=torch.bool)
    p, t, half = (h @ h.T).sigmoid(), a + torch.eye(4), 5
    w = F.normalize(a * p if weighting == "adaptive" else a, p=1)
    n = gmi.activation(w @ on.x @ gmi.message.weight)
    scores = (
        (on.x @ gmi.own_scorer.weight @ h.T).sigmoid(),
        (n @ gmi.neighbour_scorer.weight @ h.T).sigmoid(),
    )
    own, near = (F.softplus(-s.diag()).mean() + F.softplus(s[other]).mean() for s in scores)
    topology = (
        16 / (16 - half) * (-(16 - half) / half * t * p.log() - (1 - t) * (1 - p).log()).mean()
    )
    assert_close(gmi.terms(h, on), (own, near, topology))


def test_gvaes_kl_term():
    assert kl_divergence(torch.zeros(3, 8), torch.zeros(3, 8), torch.arange(3)) == 0
    assert kl_divergence(torch.ones(3, 8), torch.zeros(3, 8), torch.arange(3)) == 4
    mu, rho, normal = torch.randn(3, 8), torch.randn(3, 8), torch.distributions.Normal
    assert_close(
        kl_divergence(mu, rho, torch.arange(3)),
        torch.distributions.kl_divergence(normal(mu, rho.exp()), normal(0, 1)).sum(1).mean(),
    )


def test_gae_is_the_authors_dense_loss():
    gae = model("pretrain=gvae", "pretrain.variational=false", "pretrain.project=false")
    calls, value = spy_on(gae.encoder), loss(gae)
    z, a, m = calls[0][1], matrix_of(GRAPH.adjacency).float(), 120
    dense = F.binary_cross_entropy_with_logits(
        z @ z.T, a + torch.eye(30), pos_weight=torch.tensor((900 - m) / m)
    )
    assert value == pytest.approx(900 / (2 * (900 - m)) * dense.item(), rel=1e-5)
    # At zero logits it is ln 2, plus the share of the loops.
    zero(gae.encoder)
    assert loss(gae) == pytest.approx(LN2 * (1 + 15 / m - 15 / (900 - m)))


def test_the_sampled_reconstruction_is_unbiased():
    on, z = batch(random_graph(200, 2000)), 0.5 * torch.randn(200, 8)
    sampled = torch.tensor([reconstruction(z, *sample_pairs(on, 20), on.graph) for _ in range(400)])
    assert sampled.std(0).min() > 0
    assert_close(
        sampled.mean(0),
        torch.tensor(reconstruction(z, *sample_pairs(on, 200), on.graph)),
        rtol=0.01,
        atol=0,
    )


def test_masking_hides_four_of_twenty_and_their_inputs():
    masking, graph = model("pretrain=maskgnn"), random_graph(20, 40)
    calls, x = spy_on(masking.encoder), torch.eye(4)[torch.randint(4, (20,))]
    with Stream(0):
        loss(masking, batch(graph, x))
    hidden = (calls[0][0] != x).any(1)
    assert hidden.sum() == 4
    zero(masking.objective.head)
    with Stream(0):
        assert loss(
            masking, batch(graph, torch.where(hidden[:, None], x.roll(1, 1), x))
        ) == pytest.approx(math.log(4))
    assert torch.equal(calls[0][1], calls[1][1])
    chosen = choose_in_each_graph(Graph.union([graph, GRAPH]), torch.tensor([4, 5]))
    assert (chosen[:20].sum(), chosen[20:].sum()) == (4, 5)


def test_contextpred_on_a_path_and_at_zero():
    made = model("pretrain=contextpred", "pretrain.negatives=2")
    ring = made.objective.context(path_graph(7), torch.tensor([0]))
    assert (ring.node.tolist(), ring.node[ring.depth <= 2].tolist()) == ([2, 3], [2])
    assert ring.induced().edges.T.tolist() == [[0, 1]]
    zero(made.objective.out)
    assert loss(made) == pytest.approx(3 * LN2)


def test_structural_at_zero_logits():
    made = model("pretrain=structural")
    zero(made.objective.link, made.objective.rankers)
    assert made.objective.link_loss(made.encoder, batch()).item() == pytest.approx(LN2)
    assert made.objective.ranking_losses(made.encoder, batch()).tolist() == pytest.approx(
        [2 * LN2] * 4
    )
    mixture, layers = structural.Mixture(3), torch.randn(3, 5, 2)
    mixture.logits.detach().zero_()
    assert_close(mixture(layers), layers.mean(0))


def test_ranking_is_antisymmetric_shift_invariant_and_drops_ties():
    scores, truth = torch.randn(2, 3), torch.tensor([[2.0, 1, 5], [1, 3, 5]])
    margins = (scores[0] - scores[1])[:2] * torch.tensor([1, -1])
    for arguments in ((scores, truth), (scores + 7, truth), (scores.flip(0), truth.flip(0))):
        assert_close(structural.ranking_loss(*arguments), 2 * F.softplus(-margins).mean())


def test_graphmaes_error_and_which_rows_it_touches():
    x = torch.tensor([[1.0, 0]])
    for guess, expected in (([5.0, 0], 0), ([0, 0.1], 1), ([-3.0, 0], 8)):
        assert scaled_cosine_error(torch.tensor([guess]), x, 3) == expected
    made, on = model("pretrain=graphmae"), batch()
    calls, decoded = spy_on(made.encoder), []
    made.objective.decoder.register_forward_hook(lambda *call: decoded.append(len(call[2])))
    value = made.objective.loss(made.encoder, on)
    hidden = (calls[0][0] != on.x).any(1)
    assert hidden.sum() == decoded[0] == 15
    assert not torch.autograd.grad(value, calls[0][1])[0][hidden].any()


def test_bgrls_target_follows_without_gradient():
    made = model("pretrain=bgrl")
    objective, online = made.objective, made.encoder.blocks[0].layer.first.weight
    target = objective.target.blocks[0].layer.first.weight
    assert [objective.momentum_at(t) for t in (0, 0.5, 1)] == pytest.approx([0.99, 0.995, 1])
    value = objective.loss(made.encoder, batch())
    value.backward()
    assert 0 <= value <= 4
    assert target.grad is None
    start = target - online
    assert start.abs().mean() > 0.1
    for _ in range(10):
        objective.after_step(made.encoder, 0)
    assert_close(target - online, 0.99**10 * start)


def test_bgrl_is_zero_when_predictions_align():
    made = model("pretrain=bgrl", "pretrain.drop_edges=[0,0]", "pretrain.drop_columns=[0,0]")
    made.objective.target.load_state_dict(made.encoder.state_dict())
    made.objective.predictor = torch.nn.Identity()
    assert loss(made) == pytest.approx(0, abs=1e-6)


def test_a_view_drops_its_rate_not_the_rest():
    graph, x = drop_edges(random_graph(500, 5000), 0.1), mask_columns(torch.ones(500, 4000), 0.2)
    assert len(graph.adjacency.senders) == pytest.approx(9000, rel=0.02)
    assert x.mean() == pytest.approx(0.8, abs=0.02)


def test_gvae_on_a_few_rows_is_the_whole_loss_on_average():
    on = batch(random_graph(1200, 2000))
    few, exact = (
        model("pretrain=gvae", "pretrain.variational=false", f"pretrain.sample={n}")
        for n in (8, 1200)
    )
    assert sum(loss(few, on) for _ in range(300)) / 300 == pytest.approx(loss(exact, on), rel=0.05)


def test_shared_products_change_no_loss_or_gradient():
    x = torch.rand(30, 300) * (torch.rand(30, 300) < 0.05)
    dgi, found = model("pretrain=dgi", in_width=300), []
    for rows in (x, compact(x)):
        with Stream(0):
            value = dgi.objective.loss(dgi.encoder, batch(x=rows))
        found.append((value, torch.autograd.grad(value, dgi.encoder.blocks[0].layer.first.weight)))
    assert_close(*found, atol=1e-5, rtol=1e-3)
