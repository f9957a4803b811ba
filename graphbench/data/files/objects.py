"""Other libraries' graphs, read without importing those libraries."""

from typing import Any

import numpy as np
import torch

from graphbench.data.files.graphs.records import from_records
from graphbench.data.files.ids import numbered
from graphbench.data.files.node_arrays import adopt, adopt_graph_labels, adopt_masks, set_members
from graphbench.data.files.raw_graph import RawGraph
from graphbench.errors import GraphbenchError


def from_networkx(origin: str, graph: Any) -> RawGraph:
    defaults = graph.graph.get("node_default", {})

    def plain_record(record: dict[Any, Any]) -> dict[Any, Any]:
        return {key: plain_values(value) for key, value in record.items()}

    nodes = [(node, plain_record(defaults | record)) for node, record in graph.nodes(data=True)]
    edges = [(one, other, plain_record(record)) for one, other, record in graph.edges(data=True)]
    return from_records(origin, nodes, edges, graph.is_directed())


def from_dgl(origin: str, graph: Any) -> RawGraph:
    if not graph.is_homogeneous:
        raise GraphbenchError(
            f"{origin} has several node or edge types. Convert it with dgl.to_homogeneous."
        )
    ends = plain_values(torch.stack(graph.edges()))
    sizes = graph.batch_num_nodes().tolist()
    raw = numbered_graph(origin, graph.num_nodes(), ends, dict(graph.ndata), sizes)
    raw.add_edge_columns({key: plain_values(value) for key, value in graph.edata.items()})
    adopt(raw, "label", "feat")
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
        if np.iterable(value) and not isinstance(value, str | dict) and key != "edge_index"
    }
    lengths = {k: v.shape[0] if hasattr(v, "shape") else len(v) for k, v in values.items()}
    of_edges = {
        key: value
        for key, value in values.items()
        if lengths[key] == ends.shape[1] and (key.startswith("edge_") or key == "time")
    }
    of_nodes = {
        key: value
        for key, value in values.items()
        if lengths[key] == nodes and not key.startswith("edge_")
    }
    raw = numbered_graph(origin, nodes, ends, of_nodes, sizes)
    raw.add_edge_columns(of_edges)
    adopt(raw, "y", "x")
    if "y" in values and "y" not in of_nodes:
        adopt_graph_labels(raw, "y", values["y"], len(sizes))
    return raw


def numbered_graph(
    origin: str, nodes: int, ends: np.ndarray, node_data: dict[str, Any], sizes: list[int]
) -> RawGraph:
    raw = RawGraph(origin, numbered(nodes), ends, mirrored=True, counted_from_zero=True)
    raw.oriented = True
    raw.node_data = {key: plain_values(value) for key, value in node_data.items()}
    set_members(raw, sizes)
    adopt_masks(raw, raw.node_data)
    return raw


def plain_values(value: Any) -> Any:
    """A tensor as a NumPy array, or as scipy's if it is a sparse matrix. Anything else as it is."""
    if not isinstance(value, torch.Tensor):
        return value
    value = value.detach().cpu()
    value = value.float() if value.dtype == torch.bfloat16 else value
    if value.layout == torch.strided or value.ndim != 2:
        return value.to_dense().numpy()[()]
    from scipy.sparse import csr_array

    entries = value.to_sparse_coo().coalesce()
    return csr_array((entries.values().numpy(), tuple(entries.indices().numpy())), value.shape)
