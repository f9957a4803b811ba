"""What was read: a row of counts for each network, and the degree distributions."""

from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

import numpy as np
import pandas as pd

from graphbench.data import Network
from graphbench.graph.spectrum import components

MOST_IN_LEGEND = 12


def graphs_frame(networks: Sequence[Network]) -> pd.DataFrame:
    def row(network: Network) -> dict[str, object]:
        graph, labels = network.graph, network.labels or network.graph_labels
        return {
            "graph": network.name,
            "nodes": graph.num_nodes,
            "edges": graph.num_edges,
            "self_loops": network.self_loops,
            "duplicates": network.duplicates,
            "isolated": int((graph.degree == 0).sum()),
            "components": int(components(graph).max()) + 1,
            "labelled": len(labels.labelled) if labels else 0,
        }

    return pd.DataFrame(map(row, networks))


def plot_degrees(networks: Sequence[Network], path: Path) -> None:
    from graphbench.report.figures import figure, plain_ticks, wrapped

    with figure(path, 7, 4) as canvas:
        panel, lines = canvas.subplots(), []
        for network, dashes in zip(networks, cycle(["-"] * 8 + ["--"] * 8)):
            degrees, counts = np.unique(network.graph.degree.numpy(), return_counts=True)
            at_least = counts[::-1].cumsum()[::-1] / counts.sum()
            lines += panel.step(degrees, at_least, marker=".", markersize=4, linestyle=dashes)
        panel.set_xscale("symlog", linthresh=1, linscale=0.3)
        panel.set(yscale="log", xlabel="degree", ylabel="share of nodes with at least this degree")
        panel.set_xlim(left=-0.1)
        plain_ticks(panel.xaxis)
        plain_ticks(panel.yaxis)
        panel.grid()
        names = [wrapped(network.name) for network in networks[:MOST_IN_LEGEND]]
        canvas.legend(lines[:MOST_IN_LEGEND], names, loc="outside right upper")
