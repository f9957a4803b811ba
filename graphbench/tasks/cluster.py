"""Node clustering: k-means on frozen embeddings."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score
from torch import Tensor

from graphbench.data import Labels, Network
from graphbench.encoders import Encoder
from graphbench.errors import GraphbenchError
from graphbench.features import Inputs
from graphbench.graph import Graph
from graphbench.randomness import Stream
from graphbench.ranges import Count, TwoOrMore
from graphbench.tasks.base import Problem, Task
from graphbench.tasks.heads import Layers
from graphbench.tasks.measurement import Measurement, Measurements, Scores, collect, jackknife
from graphbench.tasks.predictor import Predictor
from graphbench.tasks.probes import Probe


@dataclass(frozen=True, kw_only=True)
class NodeClusters(Task):
    probes, has_loss = "none", False

    clusters: TwoOrMore | None
    restarts: Count

    def pose(self, target: Network, seed: int, sources: Sequence[Network] = ()) -> Problem:
        if target.labels and target.labels.kind != "classes":
            if not self.clusters:
                raise GraphbenchError(
                    f"task=cluster compares clusters with classes, and {target.name} is labelled "
                    f"{target.labels.wording}. Give task.clusters to score modularity alone."
                )
            target = replace(target, labels=None)
        count = self.clusters or (int(target.labels.counts.count_nonzero()) if target.labels else 0)
        if not 2 <= count <= target.graph.num_nodes:
            raise GraphbenchError(
                f"task=cluster on {target.name} needs labels, or task.clusters between 2 and "
                f"{target.graph.num_nodes}."
            )
        return Clustering(target.graph, target.labels, count, self.restarts, seed)


@dataclass
class Clustering(Problem):
    graph: Graph
    labels: Labels | None
    count: int
    restarts: int
    seed: int

    def withheld(self, level: str) -> Tensor | None:
        return self.labels.labelled if self.labels and level == "nodes" else None

    def fit_probe(self, encoder: Encoder, inputs: Inputs, probe: Probe) -> list[Predictor]:
        z = encoder.nodes(self.graph, inputs(self.graph)).cpu().numpy()
        means = KMeans(
            self.count, n_init=self.restarts, random_state=Stream(self.seed, "k-means").seed
        )
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # fewer distinct rows than clusters
            centres = torch.from_numpy(means.fit(z).cluster_centers_).double()
        nearest = Layers(
            [2 * centres], [-centres.square().sum(1)]
        )  # highest for the nearest centre
        return [Predictor(inputs, encoder, nearest, "nodes")]

    def score(self, predictors: Sequence[Predictor]) -> Scores:
        found = predictors[0](self.graph).argmax(1).numpy()
        scores: Measurements = {}
        if self.labels is not None:
            labelled = self.labels.labelled.numpy()
            truth, guess = self.labels.values.numpy()[labelled], found[labelled]

            def agreement(rows: np.ndarray | slice) -> dict[str, float]:
                both = truth[rows], guess[rows]
                return {
                    "nmi": normalized_mutual_info_score(*both),
                    "ari": adjusted_rand_score(*both),
                }

            scores = jackknife(agreement, len(labelled), test_share=1)
        return collect([scores | {"modularity": Measurement(modularity(self.graph, found))}])


def modularity(graph: Graph, clusters: np.ndarray) -> float:
    if not graph.num_edges:
        return 0
    ends = clusters[graph.edges.cpu().numpy()]
    return float(
        (ends[0] == ends[1]).mean() - np.square(np.bincount(ends.flatten()) / ends.size).sum()
    )
