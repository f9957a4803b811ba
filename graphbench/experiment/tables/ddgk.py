"""The three experiments of the DDGK paper."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.pairwise import euclidean_distances, pairwise_kernels
from sklearn.model_selection import ShuffleSplit

from graphbench.config.compose import as_override
from graphbench.config.settings import Settings, flatten, key_of
from graphbench.errors import GraphbenchError
from graphbench.experiment.embedding import embed, member_names, pretrained
from graphbench.experiment.job import Job
from graphbench.experiment.machine import machine_for
from graphbench.experiment.pretrained import require_width
from graphbench.experiment.tables.base import ComputedTable, Run
from graphbench.experiment.tables.request import Request
from graphbench.graph import Graph
from graphbench.objectives.ddgk import DDGK
from graphbench.report.ddgk_plots import plot_attention, plot_families
from graphbench.report.paper_table import Cell
from graphbench.report.statistics import summarise
from graphbench.similarity.ddgk.divergence import Divergences
from graphbench.similarity.ddgk.items import categories, graph_items, numbered_items
from graphbench.tasks import Scores
from graphbench.tasks.labelled import Labelled
from graphbench.tasks.probes.svm import fit_svm
from graphbench.training.parallel import parallel_map

MOST_DRAWN_NODES = 300


def _recipe(job: Job, seed: int) -> Divergences:
    objective = job.model.objective
    if not isinstance(objective, DDGK):
        raise GraphbenchError("this table is about pretrain=ddgk. Leave that as it is.")
    return replace(objective.anchors.recipe, seed=seed)


@dataclass(kw_only=True)
class AttentionTable(ComputedTable):
    def measure(self, settings: Settings) -> dict[str, Any]:
        job = Job.of(settings)
        networks = job.dataset.targets(0)[0], job.dataset.sources(0)[0]
        target, source = graphs = [network.graph for network in networks]
        if max(graph.num_nodes for graph in graphs) > MOST_DRAWN_NODES:
            raise GraphbenchError(f"ddgk-attention draws graphs of up to {MOST_DRAWN_NODES} nodes.")
        first = _recipe(job, 0)
        weights = first.node_weight, first.edge_weight
        needed = [
            each
            for graph in graphs
            for each, w in zip((graph.attributes, graph.edge_tags), weights, strict=True)
            if w
        ]
        if any(each is None for each in needed):
            return {}
        labels = [
            categories(g.attributes)
            if weights[0] and g.attributes is not None
            else torch.ones(g.num_nodes, 1)
            for g in graphs
        ]
        require_width(networks[0].name, labels[0], labels[1].shape[1])
        items = [
            numbered_items(_as_one(g), x, g.all_nodes) for g, x in zip(graphs, labels, strict=True)
        ]

        def attend(seed: int) -> np.ndarray:
            recipe = _recipe(job, seed)
            return recipe.align(items[0], recipe.sources(items[1])).mixtures()[0, 0].numpy()

        with machine_for(settings, graphs):
            maps = parallel_map(attend, job.seeds, "seeds")
        same = target.names[:, None] == source.names
        return {
            "diagonal": [float(each[same].mean()) for each in maps] if same.any() else [],
            "map": maps[0].tolist(),
            "graphs": [{"names": g.names.tolist(), "edges": g.edges.T.tolist()} for g in graphs],
        }

    def assemble(self, measured: Mapping[str, dict[str, Any]], out: Path) -> list[Cell]:
        if drawn := {label: found for label, found in measured.items() if found}:
            plot_attention(drawn, out / "attention.png")
        column = "attention on the same node"
        return [
            self.cell(label, column, summarise(found["diagonal"]))
            if found.get("diagonal")
            else Cell(label, column, None, absent="no data")
            for label, found in measured.items()
        ]


def _as_one(graph: Graph) -> Graph:
    return replace(graph, member_offsets=graph.member_offsets[[0, -1]])


@dataclass(kw_only=True)
class Families(ComputedTable):
    def measure(self, settings: Settings) -> dict[str, Any]:
        job = Job.of(settings)
        (network,) = job.dataset.targets(0)
        if network.graph_labels is None:
            raise GraphbenchError(
                "ddgk-clustering needs a collection whose labels are the families."
            )
        graph, families = network.graph, network.graph_labels
        items = graph_items(graph, categories(job.inputs(graph)))
        matrices = []
        with machine_for(settings, [graph]):
            for seed in job.seeds:
                recipe = _recipe(job, seed)
                one_way = recipe.matrix(items, recipe.sources(items)).double().numpy()
                matrices.append(one_way + one_way.T)  # every graph is both a source and a target
        counts = np.log1p([(len(item), item.edges.shape[1] // 2) for item in items])

        def agreement(rows: np.ndarray) -> float:
            found = fcluster(linkage(rows, "ward"), len(families.classes), "maxclust")
            return adjusted_rand_score(families.values.numpy(), found)

        return {
            "DDGK": list(map(agreement, matrices)),
            "node and edge counts": [agreement(counts)],
            "matrix": matrices[0].tolist(),
            "names": member_names(network),
            "families": families.values.tolist(),
        }

    def assemble(self, measured: Mapping[str, dict[str, Any]], out: Path) -> list[Cell]:
        cells = []
        for label, found in measured.items():
            matrix = np.array(found["matrix"])
            plot_families(
                matrix,
                linkage(matrix, "ward"),
                found["names"],
                found["families"],
                out / f"{label.replace(' ', '-')}.png",
            )
            cells += [
                self.cell(label, column, summarise(found[column]), percent=False)
                for column in ("DDGK", "node and edge counts")
            ]
        return cells


@dataclass(kw_only=True)
class GraphKernels(ComputedTable):
    """A part is labelled "set: kernel". Its embeddings serve both protocols."""

    def picked(self, request: Request) -> dict[str, Run]:
        """The columns are picked by kernel, and a user's own method is one more kernel."""
        runs = {tuple(label.split(": ")): run for label, run in self._runs.items()}
        for name, given in request.added.items():
            own = [as_override(key, value) for key, value in flatten(given)]
            for (row, _), run in list(runs.items()):
                data = [each for each in run.overrides if key_of(each) in ("data", "seeds")]
                if "data" in map(key_of, data):
                    runs.setdefault((row, name), Run(overrides=[*data, *own]))
        rows = request.picked("rows", dict.fromkeys(row for row, _ in runs))
        kernels = request.picked("columns", dict.fromkeys(kernel for _, kernel in runs))
        return {f"{r}: {k}": run for (r, k), run in runs.items() if r in rows and k in kernels}

    def measure(self, settings: Settings) -> dict[str, Any]:
        by_seed = [
            self._of_seed(Job.of(replace(settings, seed=seed))) for seed in Job.of(settings).seeds
        ]
        return {key: [value for found in by_seed for value in found[key]] for key in by_seed[0]}

    def _of_seed(self, job: Job) -> dict[str, list[float]]:
        seed = job.settings.seed
        (network,) = job.dataset.targets(seed)
        problem = job.pose(network, seed)
        assert isinstance(problem, Labelled)
        z = embed(job, pretrained(job, [network]), network, "graphs").vectors
        with machine_for(job.settings, [network.graph]):
            found = {"nested": _accuracies(problem.score_rows(torch.from_numpy(z), job.probe))}
            if job.model_settings.pretrains:
                # The official grid is fixed for a mean over node pairs, and fails on larger sums.
                summed = job.settings.pretrain.get("score") == "edges"
                scale = network.graph.sizes.double().square().mean().item() if summed else 1
                found["official"] = official_protocol(z / scale, problem.labels.values.numpy())
                found["counts"] = _accuracies(problem.baselines(job.probe)["counts"])
        return found

    def assemble(self, measured: Mapping[str, dict[str, Any]], out: Path) -> list[Cell]:
        titles = {
            "nested": "{}",
            "official": "{} (official protocol)",
            "counts": "node and edge counts",
        }
        cells = []
        for label, found in measured.items():
            row, kernel = label.split(": ")
            cells += [
                self.cell(row, titles[key].format(kernel), summarise(values))
                for key, values in found.items()
            ]
        return cells


def _accuracies(scores: Scores) -> list[float]:
    return [each.value for each in scores["accuracy"]]


def official_protocol(z: np.ndarray, labels: np.ndarray) -> list[float]:
    """The released code's: an SVM on each graph's distances to all the graphs, ten random 90/10
    splits, and the best of a grid on those very splits. Large sets get every fourth C.
    """
    rows = euclidean_distances(z.astype(float))
    splits = list(ShuffleSplit(10, test_size=0.1, random_state=8191).split(rows))
    grid = 10 ** np.arange(0, 8.5, 0.5 if len(rows) < 1000 else 2)

    def search(kernel: str) -> list[list[float]]:
        gram = pairwise_kernels(
            rows, rows, kernel, filter_params=True, gamma=1 / len(rows), coef0=0
        )
        by_split = []
        for fit, held in splits:
            known, asked = gram[np.ix_(fit, fit)], gram[np.ix_(held, fit)]
            by_split.append(
                [fit_svm(known, labels[fit], c).score(asked, labels[held]) for c in grid]
            )
        return np.transpose(by_split).tolist()

    found = parallel_map(search, ["linear", "rbf", "poly", "sigmoid"], "kernels")
    return max((scores for some in found for scores in some), key=sum)
