"""Generated graphs for the benchmarks."""

from pathlib import Path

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
    columns = [
        pc.binary_join_element_wise("user", pa.array(each).cast(pa.string()), "_") for each in ends
    ]
    options = pyarrow.csv.WriteOptions(quoting_style="none")
    pyarrow.csv.write_csv(pa.table(columns, names=["source", "target"]), path, options)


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
