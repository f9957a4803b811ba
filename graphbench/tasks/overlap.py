"""Which of a source's nodes or member graphs are also the target's."""

import numpy as np
import pandas as pd

from graphbench.data import Network
from graphbench.graph import Graph
from graphbench.graph.rows import to_scipy
from graphbench.similarity.wl import scramble, sum_runs
from graphbench.tasks.items import Level

# Two published networks are versions of one if this share of the smaller one's distinct items
# recurs in the other.
SAME_SHARE = 0.5


def shared_keys(source: Network, target: Network, level: Level) -> list[np.ndarray] | None:
    """A key for each item of the two, equal where they are one item. None if they share none."""
    both = source, target
    if source.graph.digest == target.graph.digest:
        count = source.graph.num_nodes if level == "nodes" else source.graph.num_members
        return [np.arange(count)] * 2
    if source.namespace is not None and source.namespace == target.namespace and level == "nodes":
        keys = [each.graph.names for each in both]
        return keys if pd.Index(keys[0]).isin(keys[1]).any() else None

    keys = [_shapes(each.graph) if level == "graphs" else _contents(each.graph) for each in both]
    distinct = [np.unique(each) for each in keys]
    fewest = min(map(len, distinct))
    telling = fewest > 0.1 * min(map(len, keys))
    if telling and len(np.intersect1d(*distinct)) >= SAME_SHARE * fewest:
        return keys
    if level == "graphs" and source.member_names and target.member_names:
        keys = [np.array(each.member_names, object) for each in both]
        if source.namespace == target.namespace and pd.Index(keys[0]).isin(keys[1]).any():
            return keys
    return None


def _contents(graph: Graph) -> np.ndarray:
    """A hash of each node's attributes, or of its surroundings where it has none."""
    if graph.attributes is None:
        return _colours(graph)
    rows = graph.attributes
    direction = np.random.default_rng(0).random(rows.shape[1])
    return graph.cached("attribute hashes", lambda: to_scipy(rows) @ direction)


def _shapes(graph: Graph) -> np.ndarray:
    return sum_runs(_colours(graph), graph.member_offsets.numpy())


def _colours(graph: Graph) -> np.ndarray:
    def compute() -> np.ndarray:
        senders, offsets = graph.adjacency.senders.numpy(), graph.adjacency.offsets.numpy()
        colours = scramble(graph.degree.numpy())
        for _ in range(2):
            colours = scramble(colours + scramble(sum_runs(colours[senders], offsets)))
        return colours

    return graph.cached("colours after two rounds", compute)
