"""Given the same weights, our layers equal PyTorch Geometric's, in outputs and gradients."""

import pytest
import torch
from torch.testing import assert_close

from graphbench.encoders.activation import PReLU
from graphbench.graph.rows import compact, constant
from tests.helpers import model, random_graph

pyg = pytest.importorskip("torch_geometric.nn")


def gcn(ours, a, b):
    return pyg.GCNConv(a, b), {"lin.weight": ours.linear.weight.T, "bias": ours.linear.bias}


def gat(ours, a, b):
    sending, receiving = ours.attention.vectors[None].unbind(-1)
    weights = {"lin.weight": ours.linear.weight.T, "att_src": sending, "att_dst": receiving}
    return pyg.GATConv(a, b // 4, heads=4), weights | {"bias": ours.bias}


def sage(ours, a, b):
    weights = {"lin_l.weight": ours.others.weight.T, "lin_r.weight": ours.own.weight.T}
    return pyg.SAGEConv(a, b, ours.aggregation), weights | {"lin_l.bias": ours.own.bias}


def gin(ours, a, b):
    mlp = torch.nn.Sequential(torch.nn.Linear(a, b), torch.nn.ReLU(), torch.nn.Linear(b, b))
    weights = {"eps": ours.epsilon[None]}
    for index, linear in ((0, ours.first), (2, ours.rest[0])):
        weights |= {f"nn.{index}.weight": linear.weight.T, f"nn.{index}.bias": linear.bias}
    return pyg.GINConv(mlp, train_eps=True, aggr=ours.aggregation), weights


def cheb(ours, a, b):
    weights = {f"lins.{k}.weight": term.weight.T for k, term in enumerate(ours.terms)}
    return pyg.ChebConv(a, b, K=len(ours.terms)), weights | {"bias": ours.terms[0].bias}


GIN = ("encoder.mlp_layers=2", "encoder.double_norm=false")
CASES = [
    (gcn, ()),
    (gat, ()),
    *((cheb, (f"encoder.order={order}",)) for order in (1, 3)),
    *((sage, (f"encoder.aggregation={each}",)) for each in ("sum", "mean", "max")),
    *((gin, (f"encoder.aggregation={each}", *GIN)) for each in ("sum", "mean", "max")),
]


@pytest.mark.parametrize("in_width", [5, 12])
@pytest.mark.parametrize(("peer", "overrides"), CASES)
def test_outputs_and_gradients(kernel, peer, overrides, in_width):
    common = (f"encoder={peer.__name__}", "encoder.width=8", "encoder.norm=none")
    ours = model(*common, *overrides, in_width=in_width).encoder.blocks[0].layer.double()
    for parameter in ours.parameters():
        parameter.detach().normal_()
    graph, x = random_graph(20, 25), torch.randn(20, in_width).double().requires_grad_()
    assert (graph.degree == 0).any()
    theirs, weights = peer(ours, in_width, 8)
    edge_index = torch.stack([graph.adjacency.senders, graph.adjacency.receivers])
    expected = torch.func.functional_call(theirs.double(), weights, (x, edge_index), strict=True)
    actual, direction = ours(graph, x), torch.randn_like(expected)
    assert_close(actual, expected)
    leaves = [x, *ours.parameters()]
    assert_close(*(torch.autograd.grad(each, leaves, direction) for each in (actual, expected)))


@pytest.mark.parametrize("name", ["gcn", "gat", "sage", "gin", "cheb", "poly", "spectral"])
def test_sparse_inputs_give_the_dense_result(name):
    encoder, graph = model(f"encoder={name}", in_width=300).encoder, random_graph()
    x = torch.rand(30, 300) * (torch.rand(30, 300) < 0.05)
    assert_close(encoder.nodes(graph, compact(x)), encoder.nodes(graph, x), atol=1e-3, rtol=1e-3)


def test_our_prelu_is_torchs():
    x, direction = torch.randn(9, 4, requires_grad=True), torch.randn(9, 4)
    found = [
        (y := each(x), *torch.autograd.grad(y, [x, each.weight], direction))
        for each in (PReLU(), torch.nn.PReLU())
    ]
    assert_close(*found)


@pytest.mark.parametrize("name", ["gcn", "gin", "sage"])
def test_constant_inputs_are_aggregated_once_to_the_same_result(name):
    encoder, graph, x = (
        model(f"encoder={name}", in_width=40).encoder,
        random_graph(),
        torch.randn(30, 40),
    )
    plain = encoder.nodes(graph, x.clone())
    for _ in range(2):
        assert_close(encoder.nodes(graph, constant(x)), plain, atol=1e-4, rtol=1e-4)
    assert not torch.allclose(encoder.nodes(random_graph(seed=1), x), plain, atol=1e-2)
