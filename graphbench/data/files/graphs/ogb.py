"""The Open Graph Benchmark's folders: raw/edge.csv.gz and its companions, and split/."""

from pathlib import Path

import numpy as np
import pandas as pd

from graphbench.data.files.formats import ogb_raw_folder
from graphbench.data.files.matrices import from_edge_array
from graphbench.data.files.node_arrays import adopt, adopt_graph_labels, set_members
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.wording import counted, reading
from graphbench.errors import GraphbenchError


def read_ogb(path: Path, options: Options) -> RawGraph:
    folder = ogb_raw_folder(path) or path
    files = _tables(folder)
    if lacking := [
        name for name in ("edge", "num-node-list", "num-edge-list") if name not in files
    ]:
        raise GraphbenchError(
            f"{folder} lacks {lacking[0]}.csv.gz, which OGB's folders of one kind of node have. "
            "Convert other graphs to an edge table."
        )
    sizes, counts = (_numbers(files.pop(f"num-{kind}-list"))[:, 0] for kind in ("node", "edge"))
    nodes, edges = int(sizes.sum()), int(counts.sum())
    pairs = _numbers(files["edge"], edges)
    if (pairs >= np.repeat(sizes, counts)[:, None]).any():
        raise GraphbenchError(f"{files['edge']} has a node that num-node-list does not count.")
    # Each graph numbers its own nodes from 0.
    starts = np.repeat(np.cumsum(sizes) - sizes, counts)
    raw = from_edge_array(str(files.pop("edge")), pairs.T + starts, nodes)
    raw.origin, raw.mirrored = str(path), False
    set_members(raw, sizes.tolist())
    raw.node_data = {k: _numbers(file, nodes) for k, file in files.items() if k.startswith("node")}
    raw.add_edge_columns({k: _numbers(f, edges) for k, f in files.items() if k.startswith("edge")})
    adopt(raw, "node-label", "node-feat")
    if "graph-label" in files:
        adopt_graph_labels(raw, "graph-label", _numbers(files["graph-label"]), len(sizes))

    splits, items = (raw.graph_splits, len(sizes)) if raw.member_names else (raw.node_splits, nodes)
    for split in sorted(folder.resolve().parent.glob("split/*/")):
        parts = _tables(split)
        if not {"train", "valid", "test"} <= set(parts):  # those of links are pickles
            raw.remarks.append(f"ignored the split {split.name!r}, which is not in CSV files")
            continue
        splits.append(tuple(_numbers(parts[name])[:, 0] for name in ("train", "valid", "test")))
        if any(((part < 0) | (part >= items)).any() for part in splits[-1]):
            raise GraphbenchError(f"{split} should hold numbers from 0 to {items - 1}.")
    return raw


def _tables(folder: Path) -> dict[str, Path]:
    return {file.name.partition(".")[0]: file for file in sorted(folder.glob("[!.]*.csv*"))}


def _numbers(file: Path, rows: int | None = None) -> np.ndarray:
    with reading(file, "rows of numbers"):
        values = pd.read_csv(file, header=None, skip_blank_lines=False).to_numpy()
    if rows is not None and len(values) != rows:
        raise GraphbenchError(
            f"{file} has {counted(len(values), 'line')}, but the other files call for {rows:,}."
        )
    return values
