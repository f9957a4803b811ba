"""The standard sets of labelled graphs (Morris et al., TUDataset, 2020, and its sources)."""

import zipfile
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import torch

from graphbench.data.dataset import NamedDataset
from graphbench.data.download import fetch, manifest
from graphbench.data.files.tu import read_tu
from graphbench.data.network import Labels, Network

TU_FOLDERS = {
    "mutag": "MUTAG",
    "ptc-mr": "PTC_MR",
    "nci1": "NCI1",
    "proteins": "PROTEINS_full",
    "enzymes": "ENZYMES",
}
GIN_FILES = {
    "ptc": "PTC.txt",
    "dd": "DD.zip",
    "imdb-binary": "IMDBBINARY.txt",
    "imdb-multi": "IMDBMULTI.txt",
    "collab": "COLLAB.zip",
    "reddit-binary": "REDDIT-BINARY.zip",
}


class Collections(NamedDataset):
    def names(self) -> Sequence[str]:
        return [*TU_FOLDERS, *GIN_FILES]

    def load(self, name: str) -> Network:
        return read_collection(name)


@cache
def read_collection(name: str) -> Network:
    if name in TU_FOLDERS:
        files = [fetch(path) for path in manifest() if path.startswith(f"tu/{TU_FOLDERS[name]}/")]
        return replace(read_tu(files[0].parent, name), namespace=None, path="", notes=())
    path = fetch(f"gin_format/{GIN_FILES[name]}")
    file = zipfile.Path(path, f"{path.stem}/{path.stem}.txt") if path.suffix == ".zip" else path
    return parse_gin_format(name, file.read_text(encoding="ascii"))


def parse_gin_format(name: str, text: str) -> Network:
    """The number of graphs; for each, `nodes label`; for each node, `tag degree neighbours...`."""
    numbers = np.fromstring(text, dtype=np.int64, sep=" ")
    view, position = numbers.data, 1
    headers, lines = [], []
    for _ in range(view[0]):
        headers.append(position)
        position += 2
        for _ in range(view[headers[-1]]):
            lines.append(position)
            position += 2 + view[position + 1]
    header, line = np.array(headers), np.array(lines)
    sizes, tags, degrees = numbers[header], numbers[line], numbers[line + 1]
    is_neighbour = np.ones(len(numbers), dtype=bool)
    is_neighbour[np.concatenate([[0], header, header + 1, line, line + 1])] = False
    first = np.arange(len(line)).repeat(degrees)
    second = numbers[is_neighbour] + (sizes.cumsum() - sizes).repeat(sizes)[first]
    one_hot = torch.from_numpy(tags[:, None] == np.unique(tags)).float()
    once = first <= second  # each edge is listed from both ends
    return Network.from_edges(
        name,
        first[once],
        second[once],
        len(line),
        sizes=sizes,
        attributes=one_hot if one_hot.shape[1] > 1 else None,
        graph_labels=Labels.from_values(numbers[header + 1]),
    )
