"""The GML files of Mark Newman's collection, as plain undirected graphs."""

from graphbench.data.network import Labels, Network
from graphbench.data.published import Published


def read(entry: Published) -> Network:
    import networkx as nx  # slow to import

    from graphbench.data.generators import from_networkx

    network = nx.convert_node_labels_to_integers(nx.read_gml(entry.fetch(entry.graph), label="id"))
    values = [network.nodes[node].get(entry.labels) for node in network]
    labels = Labels.from_values(values) if entry.labels else None
    return Network(entry.name, from_networkx(network), labels)
