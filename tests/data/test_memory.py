import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
import torch

from graphbench.data.memory import InMemory, to_network
from graphbench.errors import GraphbenchError
from graphbench.graph import SparseRows
from graphbench.graph.kernels import dgl_installed

ENDS = torch.tensor([[0, 1, 1, 2], [1, 0, 2, 1]])  # node 3 is isolated
X, Y = torch.tensor([[0.0], [1], [2], [3]]), torch.tensor([5, 5, 4, 4])


def dgl_graph():
    if not dgl_installed():
        pytest.skip("DGL is not installed")
    from graphbench.graph.dgl_kernel import dgl

    graph = dgl.graph(tuple(ENDS), num_nodes=4)
    graph.ndata.update(feat=X, label=Y)
    return to_network(graph)


def geometric(**values):
    return pytest.importorskip("torch_geometric.data").Data(**{"x": X, "edge_index": ENDS} | values)


def networkx_graph():
    graph = nx.Graph()
    graph.add_nodes_from((node, {"x": X[node], "y": Y[node]}) for node in (3, 1, 2, 0))
    graph.add_edges_from([(2, 1), (1, 0)])
    return to_network(graph, labels="y", attributes="x")


def matrix():
    entries = scipy.sparse.csr_matrix((np.ones(4), ENDS.numpy()), shape=(4, 4))
    return to_network(entries, labels=Y, attributes=X.numpy())


@pytest.mark.parametrize(
    "convert", [dgl_graph, networkx_graph, matrix, lambda: to_network(geometric(y=Y[:, None]))]
)
def test_every_library_gives_the_same_network(convert):
    network = convert()
    assert network.graph.ids.tolist() == ["0", "1", "2", "3"]
    assert network.graph.edges.T.tolist() == [[0, 1], [1, 2]]
    assert network.graph.attributes.tolist() == X.tolist()
    assert (network.labels.classes, network.labels.values.tolist()) == (("4", "5"), [1, 1, 0, 0])
    assert network.duplicates == 0


def test_a_batch_has_members_and_graph_labels():
    graphs = [geometric(y=torch.tensor([label])) for label in (1, 0)]
    network = to_network(pytest.importorskip("torch_geometric.data").Batch.from_data_list(graphs))
    assert network.graph.sizes.tolist() == [4, 4]
    assert (network.labels, network.graph_labels.values.tolist()) == (None, [1, 0])


def test_a_regression_target_is_not_taken_for_classes():
    network = to_network(geometric(y=X[:, 0] / 2))
    assert network.labels.values.tolist() == (X[:, 0] / 2).tolist()


def test_no_edges():
    graph = to_network(nx.empty_graph(3)).graph
    assert (graph.num_nodes, graph.num_edges) == (3, 0)


@pytest.mark.parametrize(
    ("labels", "attributes"),
    [
        (["x", None, "y"], np.array([4, 2, 6])),
        ({6: "y", 4: "x"}, {2: [2], 6: [6], 4: [4]}),
        (pd.Series({"6": "y", "4": "x", "2": np.nan}), pd.DataFrame({"a": [6, 4, 2]}, [6, 4, 2])),
        (pd.DataFrame({"c": ["x", "y"]}, [4, 6]), pd.DataFrame({"node": [*"246"], 0: [2, 4, 6]})),
    ],
)
def test_values_follow_their_nodes(labels, attributes):
    network = to_network(nx.Graph([(4, 2), (2, 6)]), labels=labels, attributes=attributes)
    assert network.graph.ids.tolist() == ["2", "4", "6"]
    assert network.labels.values.tolist() == [-1, 0, 1]
    assert network.graph.attributes.tolist() == [[2], [4], [6]]


@pytest.mark.parametrize(
    ("columns", "options"),
    [(["Source", "Target", "w"], {}), (None, {}), (["p", "q", "w"], {"ends": ["p", "q"]})],
)
def test_edge_frames(columns, options):
    frame = pd.DataFrame([["007", 7, 0.5], [7, "NA", 1.5]], columns=columns)
    graph = to_network(frame, **options).graph
    assert graph.ids.tolist() == ["7", "007", "NA"]
    assert graph.edges.T.tolist() == [[0, 1], [0, 2]]


PAIR = nx.Graph([("a", "b")])


@pytest.mark.parametrize(
    ("graph", "options", "message"),
    [
        ([(0, 1)], {}, "graph is a list, not a networkx graph"),
        (nx.Graph(), {}, "has no nodes"),
        (nx.Graph([(1, "1")]), {}, "two nodes are both '1'"),
        (pd.DataFrame({"from": [1, 2], "to": [2, None]}), {}, "row 2: to is empty"),
        (pd.DataFrame({"from": [1], "to": [2]}), {"labels": [0, 1]}, "by node id"),
        (PAIR, {"labels": [0]}, "1 entries, but graph has 2 nodes"),
        (PAIR, {"labels": {"c": 0}}, "no id matches"),
        (PAIR, {"labels": np.eye(2) / 2}, "holds 0, 1 or a gap, not '0.5'"),
        (PAIR, {"attributes": [1, np.inf]}, "node 'b'.*not a finite number"),
        (PAIR, {"ends": [1, 2]}, "ends applies to a DataFrame"),
    ],
)
def test_refusals(graph, options, message):
    with pytest.raises(GraphbenchError, match=message):
        to_network(graph, **options)


def test_in_memory_hands_out_its_networks():
    source, target = to_network(PAIR, name="s"), to_network(PAIR, name="t")
    dataset = InMemory([source], [target])
    assert (dataset.sources(0), dataset.targets(3)) == ([source], [target])


DENSE = nx.to_numpy_array(nx.path_graph(3))


@pytest.mark.parametrize(
    "graph",
    [
        DENSE,
        torch.tensor(DENSE),
        torch.tensor(DENSE).to_sparse(),
        pd.DataFrame(DENSE),
        nx.to_pandas_adjacency(nx.path_graph("012"))[::-1],
        ENDS,
        ENDS.T.numpy(),
    ],
)
def test_arrays_and_adjacency_frames(graph):
    assert to_network(graph).graph.edges.T.tolist() == [[0, 1], [1, 2]]


def test_a_rectangular_array_is_asked_about():
    with pytest.raises(GraphbenchError, match="bipartite=true"):
        to_network(np.eye(3, 4))
    assert to_network(np.eye(3, 4), bipartite=True).graph.edges.T.tolist() == [
        [0, 3],
        [1, 4],
        [2, 5],
    ]


@pytest.mark.parametrize("sparse", [scipy.sparse.csr_array, torch.Tensor.to_sparse])
def test_sparse_attributes_stay_sparse(sparse):
    attributes = to_network(nx.path_graph([3, 2, 1, 0]), attributes=sparse(X)).graph.attributes
    assert isinstance(attributes, SparseRows)
    assert attributes.dense.tolist() == [[3], [2], [1], [0]]


def test_masks_and_edge_values_are_handed_on():
    masks = dict(zip(("train_mask", "val_mask", "test_mask"), torch.eye(4).bool(), strict=False))
    network = to_network(geometric(edge_weight=torch.tensor([5.0, 5, 6, 6]), **masks))
    assert [part.tolist() for part in network.public_split] == [[0], [1], [2]]
    assert network.edge_rows.columns["edge_weight"].to_pylist() == [5, 5, 6, 6]
    several = to_network(geometric(**masks | {"train_mask": torch.eye(4)[:, [0, 3]].bool()}))
    assert [split[0].tolist() for split in several.node_splits] == [[0], [3]]


def test_an_array_of_weighted_edges():
    rows = np.array([[4, 2, 0.5], [2, 9, 1.5]] * 2)
    with pytest.raises(GraphbenchError, match="format=edges"):
        to_network(rows)
    network = to_network(rows, format="edges")
    assert network.graph.ids[network.edge_rows.ends.T[:2]].tolist() == [["4", "2"], ["2", "9"]]
    assert network.edge_rows.columns["column 3"].to_pylist() == [0.5, 1.5] * 2
