"""Files of matrices: Matrix Market, numpy's, scipy's and MATLAB's. Nothing is unpickled."""

import io
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from graphbench.data.files.graphs.records import take_names
from graphbench.data.files.matrices import from_array, from_edge_array, from_matrix
from graphbench.data.files.node_arrays import adopt, adopt_masks
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.text import open_bytes, read_text
from graphbench.data.files.wording import listed
from graphbench.errors import GraphbenchError, suggest

# The names that published data sets use, in lower case and best first.
EDGES = ("edges", "edge_index")
ADJACENCY = ("adj", "adj_matrix", "adjacency", "network", "net", "a", "w", "arr_0")
ATTRIBUTES = (
    "node_features",
    "attr",
    "attr_matrix",
    "attrb",
    "attributes",
    "features",
    "feature",
    "fea",
    "feat",
    "x",
)
LABELS = ("node_labels", "labels", "label", "group", "gnd", "y", "target")
EDGE_VALUES = ("edge_weight", "edge_weights", "edge_attr", "edge_features", "weights")


def read_matrix_market(path: Path, options: Options) -> RawGraph:
    from scipy.io import mmread

    text, encoding = read_text(path, options.encoding)
    text = re.sub(r"\A\s*%+", "%%", text)  # Network Repository's banners have a single %
    try:
        matrix = mmread(io.BytesIO(text.encode()))
    except ValueError as error:
        raise GraphbenchError(
            f"cannot read {path} as Matrix Market ({error}). Set data.format=edges if it is an "
            "edge list without a line of sizes."
        ) from error
    raw = from_matrix(str(path), matrix, options)
    if re.match(r".*\s(symmetric|hermitian)", text[:200], re.IGNORECASE):
        raw.directed = False
    raw.remarks.append(encoding)
    return raw


def read_npy(path: Path, options: Options) -> RawGraph:
    with open_bytes(path) as stream:
        return from_array(str(path), np.load(stream), options)


def read_npz(path: Path, options: Options) -> RawGraph:
    from scipy.sparse import csr_array, load_npz

    with open_bytes(path) as stream, np.load(stream) as file:
        if {"format", "shape", "data"} <= set(file):
            stream.seek(0)
            return from_matrix(str(path), load_npz(stream), options)
        arrays = {}
        for name in file:
            with suppress(ValueError):  # what numpy raises for a pickled array
                arrays[name] = file[name]
    for name in [name for name in arrays if name.endswith("indptr")]:
        stem = name.removesuffix("indptr")
        *parts, shape = (arrays.pop(stem + end) for end in ("data", "indices", "indptr", "shape"))
        arrays[stem.rstrip("_.")] = matrix = csr_array(tuple(parts), tuple(shape))
        matrix.check_format()
    return _from_arrays(str(path), arrays, options)


def read_mat(path: Path, options: Options) -> RawGraph:
    from scipy.io import loadmat

    with open_bytes(path) as stream:
        start = stream.read(10)
        if start == b"MATLAB 7.3":
            raise GraphbenchError(f"{path}: version 7.3 is not read. Save it with save -v7.")
        stream.seek(0)
        content = loadmat(stream, simplify_cells=True)
    arrays: dict[str, Any] = {}
    for name, value in content.items():
        # SuiteSparse's files keep the matrix in a struct called Problem.
        arrays |= value if isinstance(value, dict) else {name: value}
    arrays = {name: value for name, value in arrays.items() if getattr(value, "ndim", 0)}
    return _from_arrays(str(path), arrays, options)


def _first(arrays: Mapping[str, Any], names: Sequence[str]) -> str | None:
    return next((key for name in names for key in arrays if key.lower() == name), None)


def _from_arrays(origin: str, arrays: dict[str, Any], options: Options) -> RawGraph:
    name = _graph_array(origin, arrays, options)
    graph = arrays.pop(name)
    if name.lower() in EDGES and isinstance(graph, np.ndarray):
        ends = graph if name == "edge_index" or graph.shape[-1] != 2 else graph.T
        described = _first(arrays, (*ATTRIBUTES, *LABELS))
        nodes = arrays[described].shape[0] if described else arrays.get("num_nodes")
        raw = from_edge_array(f"{origin}: {name}", ends, nodes and int(nodes))
        raw.origin, rows = origin, ends.shape[1:]
        values = [key for key in EDGE_VALUES if key in arrays and arrays[key].shape[:1] == rows]
        raw.add_edge_columns({key: arrays.pop(key) for key in values})
    else:
        square = graph.shape[:1] == graph.shape[1:]
        raw = (from_matrix if square else from_array)(origin, graph, options)
    for key, values in arrays.items():
        if values.shape[:1] == (len(raw.ids),):
            raw.node_data[key] = values
        elif key.lower() in ATTRIBUTES + LABELS:
            if values.shape[1:] == (len(raw.ids),):
                raw.node_data[key] = values.T
            else:
                raw.remarks.append(f"ignored {key!r}, which has no row for each node")
    adopt(raw, _first(raw.node_data, LABELS), _first(raw.node_data, ATTRIBUTES))
    adopt_masks(raw, arrays)
    return take_names(raw, generated_ids=False, keys=("node_names",))


def _graph_array(origin: str, arrays: Mapping[str, Any], options: Options) -> str:
    if options.adjacency is not None:
        if options.adjacency not in arrays:
            raise GraphbenchError(
                f"data.adjacency: {origin} has no array {options.adjacency}. "
                f"{suggest(options.adjacency, arrays)}"
            )
        return options.adjacency
    matrices = [name for name, values in arrays.items() if values.ndim == 2]
    named = [name for name in matrices if name.lower() in EDGES + ADJACENCY]
    square = [name for name in matrices if arrays[name].shape[0] == arrays[name].shape[1]]
    for found in (named, [name for name in square if name.lower() not in ATTRIBUTES + LABELS]):
        if len(found) == 1:
            return found[0]
    if not matrices:
        raise GraphbenchError(
            f"{origin} holds no matrix and no array of edges, only {listed(list(arrays))}. "
            "Pickled arrays are never read: save plain numbers."
        )
    raise GraphbenchError(
        f"{origin}: which of {listed(square or matrices)} is the graph? Name it with "
        "data.adjacency."
    )
