"""The graphs of DDGK's attention and clustering experiments."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import torch
import torch.nn.functional as F

from graphbench.data.dataset import NamedDataset
from graphbench.data.named import read_named
from graphbench.data.network import Labels, Network
from graphbench.graph import Graph
from graphbench.randomness import Stream

MUTATED, SAMPLED = ("karate", "adjnoun", "football"), ("mutag", "enzymes", "imdb-binary")
EACH = 5
MUTATED_SHARE = 0.1  # of the edges, half of them removed and as many added


class DDGKSets(NamedDataset):
    def names(self) -> Sequence[str]:
        return ("barbell", "families", "typical-families")

    def load(self, name: str) -> Network:
        return _barbell() if name == "barbell" else _families(name)


@cache
def _barbell() -> Network:
    """Two rings of five, joined. A node's label is its ring; an edge's, its place in the ring."""
    nodes = torch.arange(10)
    first, second = [*nodes.tolist(), 0], [*((nodes + 1) % 5 + nodes // 5 * 5).tolist(), 5]
    graph = Graph.from_edges(first, second, 10, attributes=F.one_hot(nodes // 5).float())
    tags = torch.zeros_like(graph.adjacency.senders)
    ends = torch.tensor([first, second])
    for one, other in (ends, ends.flip(0)):
        tags[graph.find_edges(one, other)] = torch.tensor([*(nodes % 5).tolist(), 5])
    return Network("barbell", replace(graph, edge_tags=tags))


@cache
def _families(kind: str) -> Network:
    """A collection gives random members or, for "typical", those nearest its median size."""
    members = []
    with Stream(0, "families"):
        for name in MUTATED:
            members += [_mutated(read_named(name).graph) for _ in range(EACH)]
        for name in SAMPLED:
            whole = read_named(name).graph
            order = torch.randperm(whole.num_members)
            if kind == "typical-families":
                order = order[
                    (whole.sizes[order] - whole.sizes.median()).abs().argsort(stable=True)
                ]
            members += [whole.select(one)[0] for one in order[:EACH, None]]
    names = [f"{name} {index + 1}" for name in MUTATED + SAMPLED for index in range(EACH)]
    labels = Labels.from_values(name.split()[0] for name in names)
    return Network(kind, Graph.union(members), graph_labels=labels, member_names=tuple(names))


def _mutated(graph: Graph) -> Graph:
    count = round(MUTATED_SHARE * graph.num_edges / 2)
    kept = graph.edges[:, torch.randperm(graph.num_edges)[count:]]
    first, second = torch.cat([kept, torch.randint(graph.num_nodes, (2, count))], dim=1)
    return Graph.from_edges(first, second, graph.num_nodes)
