"""Sets of labelled graphs, as TUDataset's folders or in the text format of the GIN paper."""

import zipfile
from dataclasses import replace

import numpy as np
import torch

from graphbench.data.network import Labels, Network
from graphbench.data.published import Published


def read_tu_folder(entry: Published) -> Network:
    from graphbench.data.files.tu import read_tu

    network = read_tu(entry.fetch(entry.graph), entry.name)
    return replace(network, namespace=None, path="", notes=())


def read_tu_sample(entry: Published) -> Network:
    """ID-GNN's choice for node and link tasks: the 100 smallest graphs of 100 edges or more.

    ENZYMES has only 31 of those, and is filled up with the first of its other graphs.
    """
    whole = read_tu_folder(entry).graph
    edges = whole.member_entries // 2
    chosen = edges.where(edges >= 100, edges.max() + 1).argsort(stable=True)[:100]
    return Network(entry.name, whole.select(chosen.sort().values)[0])


def read_gin_file(entry: Published) -> Network:
    path = entry.fetch(entry.graph)
    file = zipfile.Path(path, f"{path.stem}/{path.stem}.txt") if path.suffix == ".zip" else path
    return parse_gin_format(entry.name, file.read_text(encoding="ascii"))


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
