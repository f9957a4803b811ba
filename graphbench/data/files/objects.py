"""Other libraries' graphs, read without importing those libraries."""

from collections import Counter
from typing import Any

import numpy as np
import torch

from graphbench.data.files.ids import numbered, texts_of
from graphbench.data.files.nodes.labels import listed_labels
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.wording import listed, shown
from graphbench.errors import GraphbenchError


def from_networkx(origin: str, graph: Any) -> RawGraph:
    ids = texts_of(graph)
    if ids.null_count or len(ids.unique()) < len(ids):
        name = None if ids.null_count else Counter(ids.to_pylist()).most_common(1)[0][0]
        problem = "a node is NaN" if name is None else f"two nodes are both {shown(name)} as text"
        raise GraphbenchError(f"{origin}: {problem}. Give each node a name of its own.")
    position = {node: index for index, node in enumerate(graph)}
    ends = np.fromiter((position[end] for edge in graph.edges() for end in edge), np.int64)
    defaults = graph.graph.get("node_default", {})
    records = [defaults | record for _, record in graph.nodes(data=True)]
    keys = dict.fromkeys(key for record in records for key in record)
    node_data = {str(key): [plain_values(record.get(key)) for record in records] for key in keys}
    edge_keys = {str(key) for *_, record in graph.edges(data=True) for key in record}
    remarks = _ignored(sorted(edge_keys - {"id", "networkx_key"}))
    return RawGraph(origin, ids, ends.reshape(-1, 2).T, node_data=node_data, remarks=remarks)


def from_matrix(origin: str, matrix: Any) -> RawGraph:
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise GraphbenchError(
            f"{origin} has the shape {matrix.shape}, but an adjacency matrix is square."
        )
    entries = matrix.tocoo()
    present = entries.data != 0
    ends = np.stack([entries.row[present], entries.col[present]])
    raw = numbered_graph(origin, matrix.shape[0], ends, {}, [])
    raw.remarks += _ignored(["weight"] if (entries.data[present] != 1).any() else [])
    return raw


def from_dgl(origin: str, graph: Any) -> RawGraph:
    if not graph.is_homogeneous:
        raise GraphbenchError(
            f"{origin} has several node or edge types. Convert it with dgl.to_homogeneous."
        )
    ends = plain_values(torch.stack(graph.edges()))
    sizes = graph.batch_num_nodes().tolist()
    raw = numbered_graph(origin, graph.num_nodes(), ends, dict(graph.ndata), sizes)
    raw.remarks += _ignored(list(graph.edata))
    _adopt(raw, "label", "feat")
    return raw


def from_geometric(origin: str, data: Any) -> RawGraph:
    nodes, edges = data.num_nodes or 0, data.edge_index
    if edges is None and "adj_t" in data:
        raise GraphbenchError(f"{origin} has adj_t but no edge_index. Leave out ToSparseTensor.")
    ends = np.zeros((2, 0), int) if edges is None else plain_values(edges)
    if ends.ndim != 2 or len(ends) != 2 or ((ends < 0) | (ends >= nodes)).any():
        raise GraphbenchError(
            f"{origin}: edge_index should be two rows of numbers from 0 to {nodes - 1}. "
            "Correct it, or set num_nodes."
        )
    sizes = data.ptr.diff().tolist() if "ptr" in data else [nodes]
    values: dict[str, Any] = {
        key: plain_values(value)
        for key, value in data.to_dict().items()
        if np.iterable(value) and not isinstance(value, str)
    }
    of_edges = [key for key in values if key.startswith("edge_")]
    of_nodes = {
        key: value for key, value in values.items() if len(value) == nodes and key not in of_edges
    }
    raw = numbered_graph(origin, nodes, ends, of_nodes, sizes)
    raw.remarks += _ignored([key for key in of_edges if key != "edge_index"])
    _adopt(raw, "y", "x")
    if "y" in values and "y" not in of_nodes:
        adopt_graph_labels(raw, "y", values["y"], len(sizes))
    return raw


def adopt_graph_labels(raw: RawGraph, name: str, values: Any, graphs: int) -> None:
    if len(values) == graphs and _are_classes(plain_values(values)):
        raw.graph_labels = listed_labels(plain_values(values), f"{raw.origin}: {name}").labels
        raw.remarks.append(f"graph labels from {shown(name)}")
    else:
        raw.remarks.append(f"ignored {shown(name)}, which is not one class a graph")


def numbered_graph(
    origin: str, nodes: int, ends: np.ndarray, node_data: dict[str, Any], sizes: list[int]
) -> RawGraph:
    raw = RawGraph(origin, numbered(nodes), ends, mirrored=True, counted_from_zero=True)
    raw.node_data = {key: plain_values(value) for key, value in node_data.items()}
    if len(sizes) > 1:
        if not all(sizes):
            raise GraphbenchError(f"{origin}: graph {sizes.index(0)} has no nodes. Remove it.")
        raw.member_of = np.repeat(np.arange(len(sizes)), sizes)
        raw.member_names = tuple(map(str, range(len(sizes))))
    return raw


def _adopt(raw: RawGraph, labels: str, attributes: str) -> None:
    """Takes the node data that a library's users mean as labels and attributes."""
    if attributes in raw.node_data:
        raw.own_attributes = (attributes,)
    if labels in raw.node_data:
        if _are_classes(raw.node_data[labels]):
            raw.own_labels = labels
        else:
            raw.remarks.append(f"ignored {shown(labels)}, which is not one class a node")


def _are_classes(values: Any) -> bool:
    values = np.asarray(values)
    return values.size == len(values) and not (values.dtype.kind == "f" and (values % 1 > 0).any())


def _ignored(edge_data: list[str]) -> list[str]:
    return [f"ignored the edges' {listed(edge_data)}"] if edge_data else []


def plain_values(value: Any) -> Any:
    """Tensors and sparse matrices as NumPy arrays, and anything else as it is."""
    if isinstance(value, torch.Tensor):
        value = value.detach().cpu().to_dense()
        return (value.float() if value.dtype == torch.bfloat16 else value).numpy()[()]
    return value.toarray() if hasattr(value, "toarray") else value
