"""Which reader a file goes to."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from graphbench.data.files.formats import TABLES, format_of
from graphbench.data.files.graphs import arrays
from graphbench.data.files.graphs.gml import read_gml
from graphbench.data.files.graphs.node_link import read_json
from graphbench.data.files.graphs.ogb import read_ogb
from graphbench.data.files.graphs.pajek import read_pajek
from graphbench.data.files.graphs.sif import read_sif
from graphbench.data.files.graphs.xml_graphs import read_xml
from graphbench.data.files.layouts.choice import from_grid
from graphbench.data.files.molecules.columns import SHEETS, holds_molecules
from graphbench.data.files.molecules.table import from_smiles
from graphbench.data.files.node_arrays import adopt_graph_labels
from graphbench.data.files.objects import from_dgl, plain_values
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.table_files import read_grid
from graphbench.data.files.tu import from_tu
from graphbench.data.files.wording import reading
from graphbench.errors import GraphbenchError
from graphbench.graph.kernels import dgl_installed


def read_graph(path: Path, options: Options) -> RawGraph:
    if path.is_file() and not path.stat().st_size:
        raise GraphbenchError(f"{path} is empty: it has no rows.")
    kind = format_of(path, options)
    if kind in TABLES:
        options = replace(options, format=None if kind == "table" else kind)
    title, reader = READERS["table" if kind in TABLES else kind]
    with reading(path, title):
        raw = reader(path, options)
    pa.default_memory_pool().release_unused()  # building the graph needs the table's room
    return raw


def _table(path: Path, options: Options) -> RawGraph:
    grid = read_grid(path, options, SHEETS)
    if holds_molecules(grid, options):
        return from_smiles(grid.table(), options)
    return from_grid(grid, options)


def _dgl(path: Path, options: Options) -> RawGraph:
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
        adopt_graph_labels(raw, name, plain_values(values), len(graphs))
    elif labels:
        raw.remarks.append(f"ignored {len(labels)} sets of graph labels, since one is needed")
    return raw


READERS: dict[str, tuple[str, Callable[[Path, Options], RawGraph]]] = {
    "table": ("a table", _table),
    "graphml": ("GraphML", read_xml),
    "gexf": ("GEXF", read_xml),
    "gml": ("GML", read_gml),
    "pajek": ("Pajek", read_pajek),
    "sif": ("SIF", read_sif),
    "json": ("JSON", read_json),
    "mtx": ("Matrix Market", arrays.read_matrix_market),
    "npz": ("numpy's arrays", arrays.read_npz),
    "npy": ("a numpy array", arrays.read_npy),
    "mat": ("a MATLAB file", arrays.read_mat),
    "dgl": ("DGL's saved graphs", _dgl),
    "tu": ("a TU data set", lambda path, _: from_tu(path)),
    "ogb": ("an OGB data set", read_ogb),
}
