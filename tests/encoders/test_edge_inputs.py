"""Direction, edge weights and edge attributes, against PyTorch Geometric and under sampling."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
import torch
from torch.testing import assert_close

import graphbench
from graphbench import GraphbenchError
from graphbench.graph.subgraphs import sample_subgraph, surroundings
from graphbench.graph.views import EdgeInputs
from tests.encoders.test_against_pyg import GIN, cheb, gat, gcn, gin, pyg
from tests.helpers import model
from tests.payments import payments

FRAME = payments(30, 100)[0]
BOTH, WEIGHT = "encoder.direction=both", "encoder.edge_weight=amount"
ATTRIBUTES = "encoder.edge_attributes=[amount,channel.cash,count]"


@cache
def graph():
    return graphbench.load(FRAME).graph


def edges(directed):
    """Each pair's summed rows, as PyTorch Geometric takes them."""
    frame = FRAME.assign(cash=FRAME.channel == "cash", count=1)
    if not directed:
        frame = pd.concat([frame, frame.assign(sender=frame.receiver, receiver=frame.sender)])
    sums = frame.groupby(["sender", "receiver"])[["amount", "cash", "count"]].sum()
    return torch.tensor(sums.index.tolist()).T, torch.tensor(sums.to_numpy(float))


def graph_conv(ours, a, b):
    weights = {"lin_rel.weight": ours.others.weight.T, "lin_root.weight": ours.own.weight.T}
    return pyg.GraphConv(a, b, ours.aggregation), weights | {"lin_rel.bias": ours.own.bias}


def rootless_sage(ours, a, b):
    theirs = pyg.SAGEConv(a, b, ours.aggregation, root_weight=False, bias=False)
    return theirs, {"lin_l.weight": ours.others.weight.T}


def gine(ours, a, b):
    plain, weights = gin(ours, a, b)
    weights |= {"lin.weight": ours.edge.weight.T, "lin.bias": ours.edge.bias}
    return pyg.GINEConv(plain.nn, train_eps=True, edge_dim=3), weights


def edge_gat(ours, a, b):
    _, weights = gat(ours, a, b)
    weights["lin_edge.weight"] = ours.edge.weight.T.repeat_interleave(2, dim=0)
    weights["att_edge"] = torch.full((1, 4, 2), 0.5).double()
    return pyg.GATConv(a, 2, heads=4, edge_dim=3), weights


def layer_of(name, *overrides):
    common = (f"encoder={name}", "encoder.width=8", "encoder.norm=none", "encoder.activation=none")
    block = model(*common, *overrides, in_width=5).encoder.blocks[0].double()
    for parameter in block.parameters():
        parameter.detach().normal_()
    return block, torch.randn(30, 5).double().requires_grad_()


def assert_equal_with_gradients(block, x, expected):
    actual, direction = block(graph(), x, None), torch.randn_like(expected)
    leaves = [x, *block.parameters()]
    ours, theirs = ((y, *torch.autograd.grad(y, leaves, direction)) for y in (actual, expected))
    assert_close(ours, theirs, rtol=1e-4, atol=1e-3)  # the edges' sums are float32


WITH_VALUES = [
    ("gcn", gcn, (WEIGHT,)),
    ("cheb", cheb, (WEIGHT,)),
    ("gin", gine, (ATTRIBUTES, *GIN)),
    ("gat", edge_gat, (ATTRIBUTES,)),
]
SAGE = [("sage", graph_conv, (WEIGHT, f"encoder.aggregation={a}")) for a in ("sum", "mean", "max")]


@pytest.mark.parametrize(("name", "peer", "overrides"), WITH_VALUES + SAGE)
def test_weights_and_attributes(kernel, name, peer, overrides):
    (block, x), (index, values) = layer_of(name, *overrides), edges(directed=False)
    theirs, weights = peer(block.layer, 5, 8)
    given = values[:, 0] if WEIGHT in overrides else values.asinh()
    expected = torch.func.functional_call(theirs.double(), weights, (x, index, given), strict=True)
    assert_equal_with_gradients(block, x, expected)


@pytest.mark.parametrize(
    ("name", "peer", "overrides"),
    [
        ("gcn", gcn, ()),
        ("gat", gat, ()),
        ("cheb", cheb, ()),
        ("sage", rootless_sage, ()),
        ("gin", gin, GIN),
        *WITH_VALUES,
    ],
)
def test_both_directions(kernel, name, peer, overrides):
    (block, x), (index, values) = layer_of(name, BOTH, *overrides), edges(directed=True)
    ours = block.layer
    (conv, incoming), (_, outgoing) = peer(ours.incoming, 5, 8), peer(ours.outgoing, 5, 8)
    weights = {"lin.weight": ours.root.weight.T, "lin.bias": ours.root.bias}
    weights |= {f"conv_in.{key}": value for key, value in incoming.items()}
    weights |= {f"conv_out.{key}": value for key, value in outgoing.items()}
    if name == "gin":
        conv.in_channels, conv.out_channels = 5, 8
    theirs = pyg.DirGNNConv(conv).double()  # its `lin` is replaced by ours
    if WEIGHT in overrides or ATTRIBUTES in overrides:  # DirGNNConv hands on no values itself
        given = values[:, 0] if WEIGHT in overrides else values.asinh()
        for each in (theirs.conv_in, theirs.conv_out):
            each.register_forward_pre_hook(lambda _, arguments: (*arguments, given))
    expected = torch.func.functional_call(theirs, weights, (x, index), strict=True)
    assert_equal_with_gradients(block, x, expected)


@pytest.mark.parametrize("direction", ["none", "both"])
@pytest.mark.parametrize(("name", "_", "overrides"), WITH_VALUES + SAGE[:1])
def test_a_subgraph_gives_the_whole_graphs_rows(name, _, overrides, direction):
    settings = f"encoder={name}", "encoder.norm=layer", f"encoder.direction={direction}"
    encoder, x = model(*settings, *overrides).encoder, torch.randn(30, 4)
    part = surroundings(graph(), torch.tensor([3, 17]), encoder.hops)
    found = encoder.inner(part.graph, x[part.graph.origin])[part.wanted]
    assert_close(found, encoder.nodes(graph(), x)[[3, 17]], rtol=1e-3, atol=1e-3)


def test_sampled_sums_are_unbiased():
    from graphbench.graph.propagation import neighbours

    frame = payments(40, 2000)[0]
    whole, inputs, node = graphbench.load(frame).graph, EdgeInputs("amount"), torch.tensor([5])
    sums = []
    for _ in range(100):
        part = sample_subgraph(whole, 1, node, 1)
        ones = torch.ones(part.graph.num_nodes, 1)
        sums.append(neighbours(inputs.view(part.graph, "in"), ones)[part.wanted].item())
    assert np.std(sums) > 0
    assert np.mean(sums) == pytest.approx(frame.amount[frame.receiver == 5].sum(), rel=0.05)


def test_marked_copies_keep_their_edges():
    settings = "encoder=gcn", "encoder.norm=none", BOTH, WEIGHT
    plain, marked = (
        model(*settings, f"encoder.id_gnn={kind}").encoder for kind in ("none", "full")
    )
    marked.load_state_dict(plain.state_dict(), strict=False)
    for block in marked.blocks:
        block.marker.weight.detach().zero_()
    x = torch.randn(30, 4)
    assert_close(marked.nodes(graph(), x), plain.nodes(graph(), x), rtol=1e-3, atol=1e-3)


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        (("encoder=gat", WEIGHT), "no place for it"),
        (("encoder=gcn", ATTRIBUTES), "gin and gat"),
        (("encoder=spectral", BOTH), "no place for it"),
        ((BOTH,), r"data\.directed=true"),
        (("encoder.edge_weight=channel",), "They have count, amount, channel.card"),
        ((WEIGHT,), "cannot be negative"),
    ],
)
def test_refusals(overrides, message):
    network = graphbench.load(FRAME.assign(amount=FRAME.amount - 50), directed=False)
    with pytest.raises(GraphbenchError, match=message):
        graphbench.embed(network, "pretrain=none", *overrides)
