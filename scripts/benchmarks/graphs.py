"""Generated graphs for the benchmarks."""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import torch

from graphbench.data import Labels, Network


def power_law_edges(nodes: int, edges: int, hub: int = 0) -> np.ndarray:
    """Degrees with an exponent of about 2.5, no isolated node, and one hub of the given degree."""
    rng = np.random.default_rng(0)
    ends = (nodes * rng.random((2, edges)) ** [[1], [3]]).astype(np.int64)
    ends[0, :nodes] = np.arange(nodes)
    ends[:, edges - hub :] = [np.full(hub, nodes - 1), rng.permutation(nodes - 1)[:hub]]
    return rng.permutation(nodes)[ends]


def write_edges(path: Path, ends: np.ndarray) -> None:
    """A CSV with string ids."""
    _write(path, {"source": _ids(ends[0]), "target": _ids(ends[1])})


def write_labelled(folder: Path, nodes: int, width: int = 50, classes: int = 8) -> None:
    """edges.csv, nodes.csv and labels.csv. Edges and attributes hint at the classes, of which one
    node in fifty has its label.
    """
    rng, ends = np.random.default_rng(0), power_law_edges(nodes, 10 * nodes, hub=nodes // 10)
    alike = ends[0] - ends[0] % classes + ends[1] % classes
    ends[0, nodes:] = np.where(rng.random(len(alike)) < 0.3, alike, ends[0])[nodes:]
    write_edges(folder / "edges.csv", ends)
    every, given = np.arange(nodes), rng.permutation(nodes)[: nodes // 50]
    x = (
        rng.normal(size=(width, nodes))
        + 0.1 * rng.normal(size=(width, classes))[:, every % classes]
    )
    _write(
        folder / "nodes.csv",
        {"node": _ids(every), **{f"x{i}": c.round(3) for i, c in enumerate(x)}},
    )
    _write(folder / "labels.csv", {"node": _ids(given), "label": _ids(given % classes, "class")})


def _ids(numbers: np.ndarray, prefix: str = "user") -> pa.Array:
    return pc.binary_join_element_wise(prefix, pa.array(numbers).cast(pa.string()), "_")


def _write(path: Path, columns: dict[str, Any]) -> None:
    pyarrow.csv.write_csv(pa.table(columns), path, pyarrow.csv.WriteOptions(quoting_style="none"))


def communities(nodes: int, edges: int, classes: int = 8, width: int = 64) -> Network:
    """Half of the edges stay within a class, and the attributes hint at it."""
    rng = np.random.default_rng(0)
    first, second = rng.integers(nodes, size=(2, edges))
    second = np.where(rng.random(edges) < 0.5, second - second % classes + first % classes, second)
    labels = np.arange(nodes) % classes
    attributes = rng.normal(size=(nodes, width)) + 0.15 * rng.normal(size=(classes, width))[labels]
    train, valid, test = torch.from_numpy(rng.permutation(nodes)).tensor_split(
        [nodes // 10, nodes // 5]
    )
    return Network.from_edges(
        "100k",
        first,
        second,
        nodes,
        attributes=torch.from_numpy(attributes).float(),
        labels=Labels.from_values(labels),
        public_split=(train, valid, test),
    )
