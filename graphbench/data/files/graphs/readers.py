"""One reader a format. Each imports its library only when a file needs it."""

import io
import re
from collections.abc import Callable
from pathlib import Path

import pyarrow as pa

from graphbench.data.files.formats import EDGE_TABLES, format_of, open_bytes, open_text
from graphbench.data.files.ids import texts_of
from graphbench.data.files.layouts.edge_table import from_edge_table
from graphbench.data.files.objects import (
    adopt_graph_labels,
    from_dgl,
    from_matrix,
    from_networkx,
)
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.table_files import read_table
from graphbench.data.files.tu import from_tu
from graphbench.data.files.wording import reading
from graphbench.errors import GraphbenchError
from graphbench.graph.kernels import dgl_installed


def read_graph(path: Path, options: Options) -> RawGraph:
    if path.is_file() and not path.stat().st_size:
        raise GraphbenchError(f"{path} is empty: it has no rows.")
    kind = format_of(path, options)
    if kind in EDGE_TABLES:
        raw = from_edge_table(read_table(path, options, ("edges", "links", "triples")), options)
        pa.default_memory_pool().release_unused()  # building the graph needs the table's room
        return raw
    title, reader = READERS[kind]
    with reading(path, title):
        return reader(path)


def _graphml(path: Path) -> RawGraph:
    import networkx as nx

    with open_bytes(path) as stream:
        return from_networkx(str(path), nx.read_graphml(stream, force_multigraph=True))


def _gexf(path: Path) -> RawGraph:
    import networkx as nx

    with open_bytes(path) as stream:
        return from_networkx(str(path), nx.read_gexf(stream))


def _gml(path: Path) -> RawGraph:
    import networkx as nx

    with open_text(path) as stream:
        text = stream.read()
    if not re.search(r"\bmultigraph\s+1", text):  # or networkx refuses a repeated edge
        text = re.sub(r"\bgraph\s*\[", "graph [ multigraph 1 ", text, count=1)
    raw = from_networkx(str(path), nx.parse_gml(text, label="id"))
    names = texts_of(raw.node_data.get("label", ()))
    if len(names.drop_null().unique()) == len(raw.ids):
        raw.ids = names
    else:
        raw.remarks.append("nodes named by id, since not each has a label of its own")
    return raw


def _pajek(path: Path) -> RawGraph:
    import networkx as nx

    with open_text(path) as stream:
        lines = [line.strip() for line in stream if line.strip()[:1] not in ("", "%")]
    sections = [(i, line.lower().split()) for i, line in enumerate(lines) if line[0] == "*"]
    for _, (heading, *_) in sections:
        if heading not in ("*network", "*vertices", "*edges", "*arcs"):
            raise GraphbenchError(f"{path}: {heading} is not read. Save it with *Edges or *Arcs.")
    starts = [(index + 1, int(words[1])) for index, words in sections if words[0] == "*vertices"]
    if len(starts) != 1:
        raise ValueError("it needs one *Vertices line")
    start, count = starts[0]
    end = next((index for index, _ in sections if index >= start), len(lines))
    # networkx needs a line for each vertex, and would take a second heading for an edge.
    vertices = lines[start:end] or [f"{number} {number}" for number in range(1, count + 1)]
    edges = [line for line in lines[end:] if line[0] != "*"]
    graph = nx.parse_pajek([f"*vertices {len(vertices)}", *vertices, "*edges", *edges])
    if len(graph) != count:
        raise GraphbenchError(
            f"{path} declares {count} vertices but names {len(graph)}. Give each a name of its "
            "own, and check the numbers in the edges."
        )
    return from_networkx(str(path), graph)


def _matrix_market(path: Path) -> RawGraph:
    from scipy.io import mmread
    from scipy.sparse import coo_array

    with open_text(path) as stream:
        return from_matrix(str(path), coo_array(mmread(io.StringIO(stream.read()))))


def _npz(path: Path) -> RawGraph:
    from scipy.sparse import load_npz

    with open_bytes(path) as stream:
        return from_matrix(str(path), load_npz(stream))


def _dgl(path: Path) -> RawGraph:
    if not dgl_installed():
        raise GraphbenchError(
            f"{path}: reading DGL's saved graphs needs DGL, which is not installed. "
            "Save the edges as CSV or Parquet where it is."
        )
    from graphbench.graph.dgl_kernel import dgl

    graphs, labels = dgl.load_graphs(str(path))
    raw = from_dgl(str(path), dgl.batch(graphs))
    if len(labels) == 1:
        name, values = labels.popitem()
        adopt_graph_labels(raw, name, values, len(graphs))
    elif labels:
        raw.remarks.append(f"ignored {len(labels)} sets of graph labels, since one is needed")
    return raw


READERS: dict[str, tuple[str, Callable[[Path], RawGraph]]] = {
    "graphml": ("GraphML", _graphml),
    "gexf": ("GEXF", _gexf),
    "gml": ("GML", _gml),
    "pajek": ("Pajek", _pajek),
    "mtx": ("Matrix Market", _matrix_market),
    "npz": ("a scipy sparse matrix", _npz),
    "dgl": ("DGL's saved graphs", _dgl),
    "tu": ("a TU data set", from_tu),
}
