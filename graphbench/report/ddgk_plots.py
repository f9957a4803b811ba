"""The figures of DDGK's attention and clustering experiments."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from scipy.cluster.hierarchy import dendrogram

from graphbench.report.figures import COLOURS, figure

MOST_NAMED = 40


def plot_attention(results: Mapping[str, Mapping[str, Any]], path: Path) -> None:
    """For each variant, the attention matrix and each target node's favourite source node."""
    with figure(path, 1 + 3.8 * len(results), 7) as canvas:
        panels = canvas.subplots(2, len(results), squeeze=False)
        for (above, below), (title, found) in zip(panels.T, results.items(), strict=True):
            attention, (target, source) = np.array(found["map"]), found["graphs"]
            image = above.imshow(attention, vmin=0, vmax=1, cmap="Blues")
            above.set(title=title, xlabel="source node", ylabel="target node")
            if max(attention.shape) <= MOST_NAMED:
                above.set_xticks(
                    range(attention.shape[1]), source["names"], rotation=90, fontsize=7
                )
                above.set_yticks(range(attention.shape[0]), target["names"], fontsize=7)
            upper, lower = _draw(below, target, 1, COLOURS[0]), _draw(below, source, -1, COLOURS[2])
            links = np.stack([upper, lower[attention.argmax(1)]], axis=1)
            below.add_collection(
                LineCollection(
                    list(links), colors=COLOURS[1], alpha=attention.max(1).clip(0, 1), linewidths=1
                )
            )
            below.set_title("target above, source below", fontsize=8)
            below.axis("off")
        canvas.colorbar(image, ax=panels[0], label="attention", shrink=0.8)


def _draw(panel: Axes, graph: Mapping[str, Any], height: float, colour: str) -> np.ndarray:
    network = nx.empty_graph(len(graph["names"]))
    network.add_edges_from(graph["edges"])
    places = np.array(list(nx.spring_layout(network, iterations=300, seed=0).values()))
    places = places @ np.linalg.svd(places)[2].T * [1, 1.5] + [0, height]  # longest way across
    panel.add_collection(
        LineCollection([places[list(edge)] for edge in network.edges], colors="#999999")
    )
    named = len(places) <= MOST_NAMED
    panel.scatter(places[:, 0], places[:, 1], s=150 if named else 15, color=colour, zorder=3)
    for (x, y), name in zip(places, graph["names"] if named else [], strict=False):
        panel.text(x, y, name[:4], color="white", fontsize=7, ha="center", va="center", zorder=4)
    return places


def plot_families(
    matrix: np.ndarray, tree: np.ndarray, names: Sequence[str], families: Sequence[int], path: Path
) -> None:
    with figure(path, 10, 7) as canvas:
        left, right = canvas.subplots(1, 2, width_ratios=[1, 4])
        order = dendrogram(
            tree, ax=left, orientation="left", no_labels=True, link_color_func=lambda _: "#555555"
        )["leaves"]
        left.axis("off")
        image = right.imshow(
            matrix[np.ix_(order, order)], origin="lower", aspect="auto", cmap="magma"
        )
        right.set_xticks([])
        for label, index in zip(
            right.set_yticks(range(len(order)), [names[i] for i in order]), order, strict=True
        ):
            label.label1.set_color(COLOURS[families[index] % len(COLOURS)])
        canvas.colorbar(image, label="symmetric divergence, less each graph's from itself")
