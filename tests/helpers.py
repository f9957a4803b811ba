import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import strategies as st

from graphbench.config.components import ModelSettings
from graphbench.config.compose import Composer
from graphbench.data import Labels, Network
from graphbench.data.download import data_folder
from graphbench.data.generators import from_networkx
from graphbench.graph import Graph
from graphbench.locations import option_files

ROOT = Path(__file__).parent.parent
# A job that takes a fraction of a second.
TINY = ("data.graphs=3", "data.nodes=30", "pretrain.epochs=3", "task.splits=2", "seeds=2")
QUICK_DDGK = (
    "pretrain=ddgk",
    "pretrain.anchors=3",
    "pretrain.encoder_steps=3",
    "pretrain.ego_steps=3",
    "pretrain.steps=3",
)


# The options that need no labelled source. tests/transfer/test_source_labels.py has the others.
SELF_SUPERVISED = sorted(set(option_files("pretrain")) - {"none", "supervised"})
ON_TARGET_LABELS = sorted(set(option_files("transfer")) - {"zero-shot", "self-train"})


def needs_data(folder):
    reason = f"the real data ({folder}) is not in GRAPHBENCH_DATA"
    return pytest.mark.skipif(not (data_folder() / folder).is_dir(), reason=reason)


@cache
def settings(*overrides):
    return Composer().settings(overrides)


def model(*overrides, in_width=4, seed=0):
    return ModelSettings.of(settings(*overrides)).model(in_width, seed)


def inputs(graph, *overrides):
    return ModelSettings.of(settings(*overrides)).inputs()(graph)


def graph_of(edges, nodes=None):
    first, second = ([edge[end] for edge in edges] for end in (0, 1))
    return Graph.from_edges(first, second, nodes or max(first + second) + 1)


def path_graph(nodes):
    return from_networkx(nx.path_graph(nodes))


def random_graph(nodes=30, edges=60, seed=0):
    return from_networkx(nx.gnm_random_graph(nodes, edges, seed=seed))


def to_networkx(graph):
    network = nx.empty_graph(graph.num_nodes)
    network.add_edges_from(graph.edges.T.tolist())
    return network


def matrix_of(adjacency):
    return torch.from_numpy(adjacency.to_scipy().toarray())


def renumbered(graph, new_number):
    return Graph.from_edges(*new_number[graph.edges], graph.num_nodes)


@st.composite
def graphs(draw, smallest=1, largest=12):
    nodes = draw(st.integers(smallest, largest))
    node = st.integers(0, nodes - 1)
    return graph_of(draw(st.lists(st.tuples(node, node), max_size=3 * nodes)), nodes)


def process(*arguments, **environment):
    """The command line in a process of its own."""
    command = [sys.executable, "-m", "graphbench", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def results(folder):
    return pd.read_csv(Path(folder) / "results.csv", keep_default_na=False, na_values={"value": ""})


@cache
def knowledge_graph():
    """Two common relations and a rare one. Some pairs repeat, reversed or retyped."""
    rng = np.random.default_rng(0)
    ends = rng.integers(200, size=(2, 600))
    ends = np.hstack([ends, ends[::-1, :100]])
    kinds = Labels.from_values([*rng.choice(["likes", "knows"], 695), *["rare"] * 5])
    ids = np.array([f"entity {number}" for number in range(200)], dtype=object)
    return Network.from_edges(
        "facts", *ends, 200, ids=ids, triples=(torch.from_numpy(ends), kinds), namespace="test"
    )
