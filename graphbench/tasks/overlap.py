"""Which of a source's nodes or member graphs are also the target's."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from graphbench.data import Network
from graphbench.graph import Graph
from graphbench.graph.rows import to_scipy
from graphbench.similarity.wl import scramble, sum_runs
from graphbench.tasks.items import Level

# Two networks are versions of one if this share of the smaller one's distinct items recurs in the
# other, and if their items are varied enough for that to be telling.
SAME_SHARE, DISTINCT_SHARE = 0.5, 0.1


def shared_keys(source: Network, target: Network, level: Level) -> list[np.ndarray] | None:
    """A key for each item of the two, equal where they are one item. None if they share none."""

    def compute() -> list[np.ndarray] | None:
        from scipy import sparse
        from scipy.sparse.csgraph import connected_components

        signs = [keys for keys in _signs(source, target, level) if _shared(keys)]
        if not signs:
            return None
        # Items are one if any sign says so: each is linked to the first item with its key.
        codes = [pd.factorize(np.concatenate(keys))[0] for keys in signs]
        firsts = np.concatenate([np.unique(each, return_index=True)[1][each] for each in codes])
        count = len(codes[0])
        links = np.ones(len(firsts)), (np.arange(len(firsts)) % count, firsts)
        keys = connected_components(sparse.coo_array(links, (count, count)), directed=False)[1]
        return np.split(keys, [len(signs[0][0])])

    names = [(each.namespace, each.member_names) for each in (source, target)]
    return target.graph.cached(("shared", source.graph.digest, level, *names), compute)


def _signs(source: Network, target: Network, level: Level) -> Iterator[list[np.ndarray]]:
    graphs = source.graph, target.graph
    same_ids = source.namespace is not None and source.namespace == target.namespace
    if source.graph.digest == target.graph.digest:
        yield [np.arange(g.num_nodes if level == "nodes" else g.num_members) for g in graphs]
    elif level == "graphs":
        if same_ids and source.member_names and target.member_names:
            yield [np.array(each.member_names, object) for each in (source, target)]
        yield [_of_members(g, _colours(g, _attribute_hashes(g))) for g in graphs]
        if _mostly_shared(shapes := [_of_members(g, _colours(g)) for g in graphs]):
            yield shapes
    elif same_ids:
        yield [g.names for g in graphs]
    else:
        rows = [_colours(g) if g.attributes is None else _attribute_hashes(g) for g in graphs]
        if _mostly_shared(rows):
            yield rows


def _shared(keys: Sequence[np.ndarray]) -> int:
    return int(pd.Index(keys[0]).unique().isin(keys[1]).sum())


def _mostly_shared(keys: Sequence[np.ndarray]) -> bool:
    distinct = min(len(pd.unique(each)) for each in keys)
    is_varied = distinct > DISTINCT_SHARE * min(map(len, keys))
    return is_varied and _shared(keys) >= SAME_SHARE * distinct


def _attribute_hashes(graph: Graph) -> np.ndarray:
    if graph.attributes is None:
        return np.zeros(graph.num_nodes, np.uint64)
    direction = np.random.default_rng(0).random(graph.attributes.shape[1])
    return (to_scipy(graph.attributes) @ direction).view(np.uint64)


def _colours(graph: Graph, start: np.ndarray | None = None) -> np.ndarray:
    """After three rounds of Weisfeiler-Lehman."""
    senders, offsets = graph.adjacency.senders.numpy(), graph.adjacency.offsets.numpy()
    colours = scramble(np.zeros(graph.num_nodes, np.uint64) if start is None else start)
    for _ in range(3):
        colours = scramble(colours + scramble(sum_runs(colours[senders], offsets)))
    return colours


def _of_members(graph: Graph, colours: np.ndarray) -> np.ndarray:
    return sum_runs(colours, graph.member_offsets.numpy())
