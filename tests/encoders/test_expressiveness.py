from copy import deepcopy

import networkx as nx
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.testing import assert_close

from graphbench.data.generators import from_networkx
from graphbench.errors import GraphbenchError
from graphbench.graph import Graph
from tests.helpers import graph_of, model, path_graph, random_graph, to_networkx

PLAIN = ("encoder.norm=none", "encoder.activation=elu", "encoder.double_norm=false")
HEXAGON_AND_TRIANGLES = Graph.union(
    [from_networkx(nx.cycle_graph(6)), from_networkx(nx.disjoint_union(*[nx.cycle_graph(3)] * 2))]
)


def encoder(*overrides, in_width=1):
    made = model(*overrides, in_width=in_width).encoder.double().eval()
    for name, parameter in made.named_parameters():
        if name.endswith("bias"):
            parameter.detach().normal_(std=0.5)
    return made


def ones(graph):
    return torch.ones(graph.num_nodes, 1).double()


@given(st.integers(0, 10_000), st.integers(1, 3))
def test_gin_tells_apart_exactly_what_wl_does(seed, depth):
    graph = random_graph(40, 45, seed)
    network = to_networkx(graph)
    nx.set_node_attributes(network, "same", "colour")
    hashes = nx.weisfeiler_lehman_subgraph_hashes(network, node_attr="colour", iterations=depth)
    same_colour = torch.tensor([[hashes[u][-1] == hashes[v][-1] for v in network] for u in network])
    z = encoder(*PLAIN, f"encoder.depth={depth}", "encoder.epsilon=0.371").nodes(graph, ones(graph))
    assert torch.equal((z[:, None] - z).abs().amax(2) < 1e-11, same_colour)


@pytest.mark.parametrize(
    ("leaves", "other_leaves", "fooled"),
    [("aa", "aaa", {"mean", "max"}), ("ab", "abb", {"max"}), ("ab", "aabb", {"mean", "max"})],
)
def test_mean_and_max_fail_on_the_papers_counter_examples(leaves, other_leaves, fooled):
    def centre(gin, colours):
        star = graph_of([(0, leaf + 1) for leaf in range(len(colours))])
        return gin.nodes(star, torch.eye(3).double()[[2, *map("ab".index, colours)]])[0]

    for aggregation in ("sum", "mean", "max"):
        gin = encoder(*PLAIN, "encoder.depth=1", f"encoder.aggregation={aggregation}", in_width=3)
        assert torch.allclose(centre(gin, leaves), centre(gin, other_leaves)) == (
            aggregation in fooled
        )


@pytest.mark.parametrize("name", ["gin", "gcn", "sage", "gat"])
@pytest.mark.parametrize("id_gnn", ["none", "fast", "full"])
def test_only_id_gnns_tell_a_hexagon_from_two_triangles(name, id_gnn):
    made = encoder(f"encoder={name}", *PLAIN[:2], "encoder.depth=3", f"encoder.id_gnn={id_gnn}")
    hexagon, triangles = made.graphs(HEXAGON_AND_TRIANGLES, ones(HEXAGON_AND_TRIANGLES))
    assert torch.allclose(hexagon, triangles, rtol=0, atol=1e-9) == (id_gnn == "none")


def test_a_normalised_input_layer_is_blind_to_the_inputs_shift():
    graph, x = random_graph(16, 20), torch.randn(16, 3).double()
    made = encoder("encoder.input_layer=true", "encoder.input_norm=true", in_width=3).train()
    assert_close(made.nodes(graph, x + 5), made.nodes(graph, x))


def test_concatenated_pairs_hold_both_rows_in_order():
    made, graph = encoder("encoder.pairing=concat", *PLAIN), random_graph(16, 20)
    z, rows = (
        made.nodes(graph, ones(graph)),
        made.pairs(graph, ones(graph), torch.tensor([[3], [7]])),
    )
    assert_close(rows, torch.cat([z[3], z[7]]).view(1, made.pair_width))


@pytest.mark.parametrize("name", ["gin", "gcn", "gat", "cheb"])
@pytest.mark.parametrize("depth", [1, 2, 3, 4])
def test_full_equals_running_the_whole_graph_once_for_each_marked_node(name, depth):
    full = encoder(
        f"encoder={name}", *PLAIN[:2], f"encoder.depth={depth}", "encoder.id_gnn=full", in_width=3
    )
    graph, x = random_graph(16, 20), torch.randn(16, 3).double()

    def marking(node):
        h = x
        for block in full.blocks:
            h = block.activation(
                block.layer(
                    graph, h + (graph.all_nodes == node)[:, None] * (h @ block.marker.weight)
                )
            )
        return h

    states = torch.stack([marking(node) for node in range(16)])
    assert_close(full.nodes(graph, x), states[graph.all_nodes, graph.all_nodes])
    pairs = torch.randint(16, (2, 40))
    assert_close(full.pairs(graph, x, pairs), states[pairs[0], pairs[1]])


def test_full_without_its_extra_weights_is_the_plain_network():
    full, plain = (
        encoder(*PLAIN, f"encoder.id_gnn={kind}", in_width=3) for kind in ("full", "none")
    )
    plain.load_state_dict(full.state_dict(), strict=False)
    for block in full.blocks:
        block.marker.weight.detach().zero_()
    graph, x = random_graph(), torch.randn(30, 3).double()
    assert_close(full.train().nodes(graph, x), plain.train().nodes(graph, x))


def test_full_refuses_what_it_cannot_copy():
    star = graph_of([(0, leaf) for leaf in range(1, 10_000)])
    with pytest.raises(GraphbenchError, match="id_gnn=fast"):
        encoder("encoder.id_gnn=full").nodes(star, ones(star))


def test_the_stacks_options():
    graph, x = path_graph(6), torch.randn(6, 32).double()
    far = torch.cat([x[:5], x[5:] + 1])
    local, fed_back = (
        encoder(*PLAIN, f"encoder.global_embedding={on}", in_width=32) for on in (False, True)
    )
    assert torch.equal(local.nodes(graph, x)[0], local.nodes(graph, far)[0])
    assert not torch.allclose(fed_back.nodes(graph, x)[0], fed_back.nodes(graph, far)[0])

    skipping = encoder(*PLAIN, "encoder.depth=1", "encoder.skip=true", in_width=32)
    without = deepcopy(skipping)
    without.blocks[0].skip = None
    assert_close(skipping.nodes(graph, x), without.nodes(graph, x) + x)

    joined = encoder("encoder.output=all", "encoder.pooling=max", in_width=32)
    z = torch.cat([x, *joined.layers(graph, x)], dim=1)
    assert_close(joined.graphs(graph, x), z.amax(0, keepdim=True))
