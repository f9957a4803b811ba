"""Many small, varied networks under one name, for comparing sources and developing recipes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

import networkx as nx
import torch

from graphbench.data import generators
from graphbench.data.dataset import NamedDataset
from graphbench.data.named import read_named
from graphbench.data.network import Labels, Network
from graphbench.data.synthetic import Synthetic
from graphbench.graph import Graph, dense

GENERATED: dict[str, Callable[[], Graph]] = {
    "random-sparse": lambda: generators.from_networkx(nx.gnm_random_graph(1000, 2000, 0)),
    "random-dense": lambda: generators.from_networkx(nx.gnm_random_graph(200, 4000, 0)),
    "ba-small": lambda: generators.barabasi_albert(100, 2, 100),
    "ba-large": lambda: generators.barabasi_albert(2000, 4, 100),
    "tree": lambda: generators.barabasi_albert(500, 1, 100),
    "fire-large": lambda: generators.forest_fire(1500, 0.42, 0.2, 100),
    "ring-lattice": lambda: generators.from_networkx(nx.watts_strogatz_graph(600, 6, 0.1, 0)),
    "grid": lambda: generators.from_networkx(
        nx.convert_node_labels_to_integers(nx.grid_2d_graph(30, 30))
    ),
}


def _node_tags(name: str, graphs: int) -> Network:
    """Evenly spaced members of a collection, with their nodes' common tags as the labels."""
    whole = read_named(name).graph
    part, _ = whole.select(torch.linspace(0, whole.num_members - 1, graphs).long())
    assert part.attributes is not None
    tags = dense(part.attributes).argmax(1)
    common = torch.bincount(tags) >= 30
    labels = Labels.from_values(int(tag) if common[tag] else None for tag in tags)
    return Network(name, replace(part, attributes=None), labels)  # the attributes are the labels


def _generated(name: str) -> Network:
    return Network(name, GENERATED[name]())


def _synthetic(name: str) -> Network:
    return Synthetic(source=name, target=name, graphs=12, nodes=100).load(name)


PUBLISHED = (
    *("karate", "dolphins", "football", "adjnoun", "netscience", "celegansneural"),
    *("europe", "usa", "brazil", "cora", "citeseer", "ovarian_def", "pons"),
)
NETWORKS: dict[str, Callable[[], Network]] = {
    **{name: partial(_generated, name) for name in GENERATED},
    **{name: partial(read_named, name) for name in PUBLISHED},
    **{name: partial(_synthetic, name) for name in ("forest-fire", "barabasi-albert")},
    "mutag": partial(_node_tags, "mutag", 80),
    "ptc-mr": partial(_node_tags, "ptc-mr", 100),
    "enzymes": partial(_node_tags, "enzymes", 50),
}


class Catalogue(NamedDataset):
    def names(self) -> Sequence[str]:
        return list(NETWORKS)

    def load(self, name: str) -> Network:
        return _load(name)


@cache
def _load(name: str) -> Network:
    return NETWORKS[name]()
