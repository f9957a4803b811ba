"""The small graphs that DDGK compares: whole member graphs, or capped ego-graphs."""

from dataclasses import dataclass

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from graphbench.graph import Graph, Rows, dense
from graphbench.graph.adjacency import Adjacency, offsets_of, ranges
from graphbench.graph.ego import balls
from graphbench.similarity.wl import canonical_order, colours_of, rounds

MOST_CATEGORIES = 96


@dataclass(frozen=True)
class Item:
    edges: Tensor  # [2, entries]: each edge from both ends
    labels: Tensor  # [nodes, categories]: a distribution a node
    edge_tags: Tensor | None = None

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def content(self) -> bytes:
        parts = (self.edges, self.labels, *([] if self.edge_tags is None else [self.edge_tags]))
        return b"|".join(part.numpy().tobytes() for part in parts)


def categories(x: Rows) -> Tensor:
    """Inputs as distributions over labels. One-hot rows stay as they are; wide ones are folded."""
    values = dense(x).detach().abs().cpu()
    if values.shape[1] > MOST_CATEGORIES:
        padded = F.pad(values, (0, -values.shape[1] % MOST_CATEGORIES))
        values = padded.unflatten(1, (-1, MOST_CATEGORIES)).sum(1)
    return F.normalize(values.float(), p=1)


def graph_items(graph: Graph, labels: Tensor, colours: np.ndarray | None = None) -> list[Item]:
    """One item a member graph, in canonical node order so that renumbering changes no score."""
    graph = graph.to(torch.device("cpu"))
    order = canonical_order(graph, colours_of(labels) if colours is None else colours)
    return numbered_items(graph, labels, order)


def numbered_items(graph: Graph, labels: Tensor, order: Tensor) -> list[Item]:
    adjacency, place = graph.adjacency, order.argsort()
    ends = place[torch.stack([adjacency.receivers, adjacency.senders])]
    by_ends = (ends[0] * graph.num_nodes + ends[1]).argsort()
    ends = ends[:, by_ends]
    counts = graph.member_entries.tolist()
    edges = (ends - graph.member_offsets[graph.member_of[ends[0]]]).split(counts, dim=1)
    tags = (
        [None] * len(counts) if graph.edge_tags is None else graph.edge_tags[by_ends].split(counts)
    )
    return list(map(Item, edges, labels[order].split(graph.sizes.tolist()), tags))


def ego_items(graph: Graph, x: Rows, centres: Tensor, hops: int, cap: int) -> list[Item]:
    """Each centre with its `cap - 1` nearest nodes. Among equally near ones, a hash of their
    surroundings decides, so that the choice does not depend on the numbering.
    """
    graph, centres = graph.to(torch.device("cpu")), centres.cpu()
    n, adjacency = graph.num_nodes, graph.adjacency
    rank = torch.from_numpy(rounds(graph, colours_of(x), 3)[:, -1].argsort().argsort())
    ranked = adjacency.senders[(adjacency.receivers * n + rank[adjacency.senders]).argsort()]
    counts = adjacency.counts.clamp(max=cap - 1)
    capped = Adjacency(offsets_of(counts), ranked[ranges(adjacency.offsets[:-1], counts)[1]], n)

    near = balls(Graph(capped, graph.member_offsets), centres, hops)
    order = ((near.ego * (hops + 1) + near.depth) * n + rank[near.node]).argsort()
    sizes = torch.bincount(near.ego).clamp(max=cap)
    kept = order[ranges(offsets_of(torch.bincount(near.ego))[:-1], sizes)[1]]
    nodes, ego = near.node[kept], near.ego[kept]

    first, second = ranges(offsets_of(sizes)[ego], sizes[ego])
    entry = graph.find_edges(nodes[first], nodes[second])
    first, second, entry = (each[entry >= 0] for each in (first, second, entry))
    egos = Graph(
        Adjacency.from_sorted(first, second, (len(nodes), len(nodes)), symmetric=True),
        offsets_of(sizes),
        edge_tags=None if graph.edge_tags is None else graph.edge_tags[entry],
    )
    labels = categories(x[nodes])
    return graph_items(
        egos, labels, colours_of(labels) + near.depth[kept].numpy().astype(np.uint64)
    )
