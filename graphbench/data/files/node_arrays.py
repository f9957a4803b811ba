"""What formats of arrays hold beside their edges: labels, attributes, splits and member graphs."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.wording import shown
from graphbench.errors import GraphbenchError

MASKS = (("train",), ("val", "valid", "validation"), ("test",))


def set_members(raw: RawGraph, sizes: Sequence[int]) -> None:
    if len(sizes) > 1:
        if not all(sizes):
            raise GraphbenchError(f"{raw.origin}: graph {sizes.index(0)} has no nodes. Remove it.")
        raw.member_of = np.repeat(np.arange(len(sizes)), sizes)
        raw.member_names = tuple(map(str, range(len(sizes))))


def adopt(raw: RawGraph, labels: str | None, attributes: str | None) -> None:
    """Takes the node data that a format's users mean as labels and attributes."""
    if attributes in raw.node_data:
        raw.own_attributes = (str(attributes),)
    if labels in raw.node_data:
        raw.own_labels = labels


def adopt_graph_labels(raw: RawGraph, name: str, values: Any, graphs: int) -> None:
    if len(values) == graphs:
        raw.own_graph_labels = name, values
    else:
        raw.remarks.append(f"ignored {shown(name)}, which has no row for each graph")


def adopt_masks(raw: RawGraph, arrays: Mapping[str, Any]) -> None:
    """From train_mask or train_masks and their like, with a row or a column for each split."""
    nodes, masks = len(raw.ids), []
    for part in MASKS:
        keys = [key for word in part for key in (f"{word}_mask", f"{word}_masks") if key in arrays]
        mask = np.atleast_2d(arrays[keys[0]] if keys else np.zeros(nodes))
        # PyTorch Geometric's masks have a column for each split, and the benchmarks' a row.
        by_column = mask.shape[0] == nodes and not (keys and keys[0].endswith("masks"))
        masks.append(mask.T if by_column or mask.shape[1] != nodes else mask)
    if not masks[0].any():
        return
    count = max(map(len, masks))
    if any(m.ndim != 2 or m.shape[1] != nodes or len(m) not in (1, count) for m in masks):
        raw.remarks.append("ignored the masks, whose shapes do not fit the nodes")
        return
    splits = zip(*(np.broadcast_to(mask, (count, nodes)) for mask in masks), strict=True)
    raw.node_splits = [tuple(map(np.flatnonzero, split)) for split in splits]
