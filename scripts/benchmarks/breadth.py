"""Every option on graphs of awkward shapes, to find outliers. Training is cut to a few steps."""

import importlib
import sys
import warnings
from argparse import Namespace
from collections.abc import Iterator
from functools import partial

import networkx as nx
import numpy as np
import torch

import graphbench
from benchmarks.graphs import power_law_edges
from benchmarks.measure import forked, timed
from graphbench import GraphbenchError, Network
from graphbench.data import Labels
from graphbench.graph.kernels import dgl_installed
from graphbench.locations import option_files
from graphbench.report.table import Table
from graphbench.training.parallel import cores

SHORT = (
    "pretrain.epochs=1",
    "pretrain.max_batches=4",
    "seeds=1",
    "controls=false",
    "threads=1",
    "workers=1",
)
TUNING = ("transfer.epochs=1", "transfer.warm_up=0", "transfer.encoder_lr=[1.0]")


def shapes() -> dict[str, Network]:
    edges = {
        "star 20k": np.stack([np.zeros(20_000, dtype=int), np.arange(1, 20_001)]),
        "grid 20k": np.array(
            nx.convert_node_labels_to_integers(nx.grid_2d_graph(141, 141)).edges
        ).T,
        "dense 1k": np.random.default_rng(0).integers(1000, size=(2, 300_000)),
        "5k triangles": np.stack(
            [np.arange(15_000), np.arange(15_000) // 3 * 3 + (np.arange(15_000) + 1) % 3]
        ),
        "power law 200k": power_law_edges(200_000, 1_000_000),
    }

    def network(name: str, ends: np.ndarray) -> Network:
        nodes = np.arange(ends.max() + 1)
        extra = {"labels": Labels.from_values(nodes % 3), "ids": nodes.astype(str).astype(object)}
        return Network.from_edges(
            name, *ends, len(nodes), attributes=torch.rand(len(nodes), 8), **extra
        )

    return {name: network(name, ends) for name, ends in edges.items()}


def cases() -> dict[str, list[str]]:
    found = {
        f"{g}={name}": [f"{g}={name}"]
        for g in ("pretrain", "features", "encoder")
        for name in option_files(g)
    }
    for name in ("identity", "wl"):
        found[f"encoder={name}"].append("pretrain=none")
    found["encoder=divergence"] += [
        "pretrain=ddgk",
        "pretrain.ego_steps=2",
        "pretrain.encoder_steps=20",
    ]
    found["pretrain=ddgk"] += ["pretrain.ego_steps=10", "pretrain.encoder_steps=20"]
    found |= {f"encoder.id_gnn={kind}": [f"encoder.id_gnn={kind}"] for kind in ("fast", "full")}
    found |= {
        f"transfer={mode}-finetune": [f"transfer={mode}-finetune", *TUNING]
        for mode in ("post", "joint")
    }
    found |= {
        f"task={name}": [f"task={name}"] for name in ("link", "cluster", "influence", "equivalence")
    }
    found |= {f"probe={name}": [f"probe={name}", "task.splits=1"] for name in option_files("probe")}
    if dgl_installed():
        found |= {
            f"{e} backend={b}": [e, f"backend={b}"]
            for e in ("encoder=gin", "encoder=gat")
            for b in ("dgl", "torch")
        }
    return found


def attempt(network: Network, overrides: list[str]) -> tuple[float, str]:
    def work() -> str:
        try:
            graphbench.evaluate(network, *SHORT, *overrides)
        except GraphbenchError:
            return "refused in "
        return ""

    with cores(workers=1, threads=1):  # OpenMP's threads do not survive a fork
        return timed(work)


def run(arguments: Namespace) -> Iterator[Table]:
    warnings.simplefilter("ignore")
    networks, rows = shapes(), []
    for module in ("graphbench.tasks.probes.scikit", "graphbench.features.eigenvectors"):
        importlib.import_module(module)  # so that no case pays for it
    for name, overrides in cases().items():
        if arguments.only in name:
            found = [forked(partial(attempt, network, overrides)) for network in networks.values()]
            rows.append(
                [
                    name,
                    *(
                        f"{each.result}{each.seconds:.1f} s, {each.megabytes:.0f} MB"
                        for each in found
                    ),
                ]
            )
            print(*rows[-1], sep=" | ", file=sys.stderr)
    yield Table(
        "A short run through the Python API: time and added peak memory", ["", *networks], rows
    )
