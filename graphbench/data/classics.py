"""Small well-known networks, from Mark Newman's collection.

karate: Zachary 1977. dolphins: Lusseau et al. 2003. football: Girvan and Newman 2002. adjnoun and
netscience: Newman 2006. celegansneural: White et al. 1986; Watts and Strogatz 1998.
"""

from functools import cache

import networkx as nx

from graphbench.data.download import fetch
from graphbench.data.generators import from_networkx
from graphbench.data.network import Labels, Network

NAMES = ("karate", "dolphins", "football", "adjnoun", "netscience", "celegansneural")
LABELLED = ("football", "adjnoun")


@cache
def read_classic(name: str) -> Network:
    network = nx.convert_node_labels_to_integers(
        nx.read_gml(fetch(f"newman/{name}.gml"), label="id")
    )
    values = [network.nodes[node].get("value") for node in network]
    return Network(
        name, from_networkx(network), Labels.from_values(values) if name in LABELLED else None
    )
