"""Folders in the format of the TUDataset collection: NAME_A.txt and its companions."""

import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from graphbench.data.files.edge_values import as_column
from graphbench.data.files.formats import TU_EDGES
from graphbench.data.files.ids import numbered, text_of
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.wording import counted, reading
from graphbench.data.network import Labels, Network
from graphbench.errors import GraphbenchError

Folder = Path | zipfile.Path
GRAPH_TARGETS = ("graph_attributes", "graph_labels")  # sets for regression have only the first


def read_tu(folder: Path, name: str) -> Network:
    """One network of many graphs, with the one-hot node labels as attributes."""
    raw = from_tu(folder)
    if raw.own_graph_labels:
        raw.graph_labels = Labels.from_values(map(text_of, raw.own_graph_labels[1][:, 0]))
    parts = [torch.tensor(raw.node_data[each], dtype=torch.float32) for each in raw.own_attributes]
    return raw.network(name, None, torch.cat(parts, dim=1) if parts else None)


def edge_files(folder: Folder) -> list[Folder]:
    return [
        file for file in folder.iterdir() if file.name.endswith(TU_EDGES) and file.name[0] != "."
    ]


def from_tu(path: Path) -> RawGraph:
    with reading(path, "a TU data set"):
        folder: Folder = path
        if path.is_file():
            root = zipfile.Path(path)
            folders = [root, *(each for each in root.iterdir() if each.is_dir())]
            folder = next(filter(edge_files, folders), root)
        found = edge_files(folder)
    if len(found) != 1:
        raise GraphbenchError(
            f"{path} should hold one file named NAME{TU_EDGES}, not {len(found)}."
        )
    prefix = found[0].name.removesuffix(TU_EDGES)

    def part(name: str, dtype: type, rows: int | None = None) -> np.ndarray | None:
        file = folder / f"{prefix}_{name}.txt"
        if not file.exists():
            return None
        with reading(file, "rows of numbers"), file.open("rb") as stream:
            values = pd.read_csv(stream, header=None, dtype=dtype).to_numpy()
            if not np.isfinite(values).all() and name not in GRAPH_TARGETS:
                raise ValueError("a number is missing")
        if rows is not None and len(values) != rows:
            raise GraphbenchError(
                f"{file} has {counted(len(values), 'line')}, but the other files call for {rows:,}."
            )
        return values

    edges, indicator = part("A", int), part("graph_indicator", int)
    if edges is None or indicator is None:
        raise GraphbenchError(f"{path} lacks {prefix}_graph_indicator.txt, which TU folders need.")
    graphs, member_of = np.unique(indicator[:, 0], return_inverse=True)
    nodes, ends = len(member_of), edges.T - 1
    if len(ends) != 2 or ends.min() < 0 or ends.max() >= nodes:
        raise GraphbenchError(f"{found[0]}: each line should be two numbers from 1 to {nodes}.")
    if len(crossing := np.flatnonzero(member_of[ends[0]] != member_of[ends[1]])):
        raise GraphbenchError(
            f"{found[0]}, line {crossing[0] + 1}: this edge joins two graphs. "
            f"Check {prefix}_graph_indicator.txt."
        )
    raw = RawGraph(
        str(path),
        numbered(nodes),
        ends,
        mirrored=True,
        counted_from_zero=True,
        member_of=member_of,
        member_names=tuple(map(str, range(len(graphs)))),
    )
    for name in GRAPH_TARGETS:
        if (targets := part(name, float, len(graphs))) is not None:
            raw.own_graph_labels = name, targets
    if (tags := part("edge_labels", int, len(edges))) is not None:
        raw.edge_tags = tags[:, 0]
        raw.edge_columns["edge_labels"] = as_column(tags)
    if (values := part("edge_attributes", float, len(edges))) is not None:
        raw.add_edge_columns({"edge_attributes": values})
    if (kinds := part("node_labels", int, nodes)) is not None:
        one_hot = np.hstack([column[:, None] == np.unique(column) for column in kinds.T])
        raw.node_data |= {"node_labels": kinds, "one_hot_labels": one_hot}
        raw.own_attributes = ("one_hot_labels",)
    if (measured := part("node_attributes", float, nodes)) is not None:
        raw.node_data["node_attributes"] = measured
    return raw
