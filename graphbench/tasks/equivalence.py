"""EGI's synthetic task: is a node's nearest neighbour in embedding space equivalent to it?

Nodes are equivalent if converged 1-WL gives them one colour. Every deterministic message-passing
encoder embeds such nodes identically, so the score only measures how many others it merges with
them. It is at its ceiling for an untrained GIN.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from graphbench.data import Network
from graphbench.encoders import Encoder
from graphbench.errors import GraphbenchError
from graphbench.features import Inputs
from graphbench.graph import Graph
from graphbench.similarity.wl import stable_colours
from graphbench.tasks.base import Problem, Task
from graphbench.tasks.heads import Layers
from graphbench.tasks.measurement import Scores, collect, jackknife
from graphbench.tasks.predictor import Predictor
from graphbench.tasks.probes import Probe

# Distances this small, relative to the embeddings' size, are rounding and count as ties.
TIE_TOLERANCE = 1e-5
MAX_NODES = 50_000
BLOCK_VALUES = 2**22


@dataclass(frozen=True, kw_only=True)
class Equivalence(Task):
    probes, has_loss = "none", False

    def pose(self, target: Network, seed: int, sources: Sequence[Network] = ()) -> Problem:
        if (largest := int(target.graph.sizes.max())) > MAX_NODES:
            raise GraphbenchError(
                f"task=equivalence takes graphs of up to {MAX_NODES:,} nodes, not {largest:,}."
            )
        colours = target.graph.cached("stable colours", lambda: stable_colours(target.graph))
        if len(colours.unique()) == len(colours):
            raise GraphbenchError(f"task=equivalence: {target.name} has no two equivalent nodes.")
        return Retrieval(target.graph, colours, seed)


@dataclass
class Retrieval(Problem):
    graph: Graph
    colours: Tensor
    seed: int

    def fit_probe(self, encoder: Encoder, inputs: Inputs, probe: Probe) -> list[Predictor]:
        return [Predictor(inputs, encoder, Layers([], []), "nodes")]

    def score(self, predictors: Sequence[Predictor]) -> Scores:
        z = predictors[0](self.graph).double()
        sizes = self.graph.sizes.tolist()
        hits = torch.cat(list(map(expected_hits, z.split(sizes), self.colours.split(sizes))))
        return collect(
            [jackknife(lambda rows: {"accuracy": float(hits[rows].mean())}, len(hits), 1)]
        )


def expected_hits(z: Tensor, colours: Tensor) -> Tensor:
    """For each node that has a partner, the share of partners among its nearest other nodes."""
    _, classes, counts = colours.unique(return_inverse=True, return_counts=True)
    tolerance, shares = TIE_TOLERANCE * z.norm(dim=1).mean(), []
    for queries in (counts[classes] > 1).nonzero().flatten().split(max(1, BLOCK_VALUES // len(z))):
        distance = torch.cdist(z[queries], z)
        distance[torch.arange(len(queries)), queries] = torch.inf
        nearest = distance <= distance.amin(1, keepdim=True) + tolerance
        # Plain numbers: small tensors kept between the large ones would fragment the heap.
        shares += ((nearest & (colours[queries, None] == colours)).sum(1) / nearest.sum(1)).tolist()
    return torch.tensor(shares)
