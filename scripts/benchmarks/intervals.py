"""How often a gain's 95% interval leaves out zero: where there is no gain, and where there is."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import replace

import networkx as nx
import numpy as np
import torch

from graphbench.config.compose import Composer
from graphbench.data import Labels, Network
from graphbench.data.generators import from_networkx
from graphbench.data.memory import InMemory
from graphbench.experiment.job import Job
from graphbench.experiment.run import run as run_job
from graphbench.graph import Graph
from graphbench.report.outcome import Outcome
from graphbench.report.results import compare
from graphbench.report.table import Table
from graphbench.training.parallel import cores, parallel_map, usable_cores

DRAWS = 200
UNTRAINED = ("data=file", "pretrain=none", "store=null", "workers=1")
# Two classes whose means lie twice so far apart can be told apart 75% and 70% of the time.
STRONG, WEAK = 0.6745, 0.5244


def scored(network: Network, *overrides: str) -> Outcome:
    settings = Composer().settings([*UNTRAINED, *overrides])
    return run_job(Job.of(settings, InMemory([network], [network])))[0]


def with_public_split(network: Network, rng: np.random.Generator) -> Network:
    order = torch.from_numpy(rng.permutation(network.graph.num_nodes))
    return replace(network, public_split=order.tensor_split([len(order) * 2 // 5, len(order) // 2]))


def random_labels(draw: int, *overrides: str, share: float = 0.5) -> Outcome:
    rng = np.random.default_rng(draw)
    graph = from_networkx(nx.barabasi_albert_graph(300, 3, seed=0))
    network = Network("noise", graph, Labels.from_values(rng.random(300) < share))
    return scored(with_public_split(network, rng), *overrides)


def random_graph_labels(draw: int) -> Outcome:
    members = [from_networkx(nx.gnm_random_graph(12, 12 + n % 15, n)) for n in range(150)]
    labels = Labels.from_values(np.random.default_rng(draw).random(150) < 0.5)
    return scored(Network("noise", Graph.union(members), graph_labels=labels), "task=graph")


def planted_gain(draw: int) -> Outcome:
    """The two sides err independently, which is the hardest case for a paired test."""
    rng = np.random.default_rng(draw)
    classes, sides = rng.random(2000) < 0.5, []
    for distance in (STRONG, WEAK):
        x = torch.from_numpy(np.where(classes, distance, -distance) + rng.normal(size=2000))
        graph = Graph.from_edges([0], [1], 2000, attributes=x.float()[:, None])
        network = Network("planted", graph, Labels.from_values(classes))
        sides += scored(network, "features=attributes", "encoder=identity").arms[:1]
    return Outcome([sides[0], replace(sides[1], role="weaker")], controls=1, folds=False)


CASES: dict[str, Callable[[int], Outcome]] = {
    "no gain: default settings": random_labels,
    "no gain: the papers' probe and splits": lambda draw: random_labels(
        draw, "features=degree", "probe=linear", "task.stratify=false"
    ),
    "no gain: a class of 10%, by AUROC": lambda draw: random_labels(draw, share=0.1),
    "no gain: two seeds of one split": lambda draw: random_labels(draw, "seeds=2", "task.splits=1"),
    "no gain: one public split": lambda draw: random_labels(draw, "task.split=public"),
    "no gain: ten folds of 150 graphs": random_graph_labels,
    "a gain of 5 points on 2,000 nodes": planted_gain,
}


def run(arguments: Namespace) -> Iterator[Table]:
    rows = []
    for name, case in CASES.items():
        if arguments.only not in name:
            continue

        def is_significant(draw: int, case: Callable[[int], Outcome] = case) -> bool:
            gain = compare([case(draw)])[0].gain()
            return gain is not None and gain.p_value is not None and gain.p_value < 0.05

        with cores(usable_cores(), threads=1):
            found = parallel_map(is_significant, range(DRAWS), name)
        rows.append([name, f"{np.mean(found):.1%}"])
    yield Table(f"p < 0.05, of {DRAWS} draws of the labels", ["Case", "Share"], rows)
