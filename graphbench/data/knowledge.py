"""A knowledge graph, cut once into a source and a target that share no entity pair."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor

from graphbench.data.dataset import Dataset
from graphbench.data.files import Files
from graphbench.data.named import read_named
from graphbench.data.network import Labels, Network
from graphbench.errors import GraphbenchError
from graphbench.randomness import Stream
from graphbench.ranges import Count


@dataclass(kw_only=True)
class Knowledge(Dataset):
    triples: str | None
    relations: Count

    def __post_init__(self) -> None:
        self.file = None if self.triples is None else Files(target=self.triples, format="triples")

    def sources(self, seed: int) -> list[Network]:
        return [self._parts()[0]]

    def targets(self, seed: int) -> list[Network]:
        return [self._parts()[1]]

    def notes(self) -> list[str]:
        return (
            []
            if self.file
            else [
                "Substituted data: YAGO3-37K stands in for the paper's YAGO, which cannot be had. "
                "Scores cannot be compared with the paper's."
            ]
        )

    def _parts(self) -> tuple[Network, Network]:
        return cut(self.file.targets(0)[0] if self.file else read_named("yago"), self.relations)


def one_triple_a_pair(ends: Tensor, relations: Labels) -> tuple[Tensor, Labels]:
    """For each unordered pair of distinct entities, its triple of the rarest relation."""
    low, high = ends.sort(0).values.numpy()
    kind = relations.values.numpy()
    order = np.lexsort((ends[0].numpy(), kind, relations.counts.numpy()[kind], high, low))
    low, high = low[order], high[order]
    first = np.concatenate([[True], (low[1:] != low[:-1]) | (high[1:] != high[:-1])])
    kept = torch.from_numpy(order[first & (low != high)])
    return ends[:, kept], Labels(relations.values[kept], relations.classes)


@lru_cache(maxsize=2)
def cut(whole: Network, most: int) -> tuple[Network, Network]:
    """The target gets a fifth of each relation's pairs, and more of a rare one's."""
    assert whole.triples is not None
    ends, relations = whole.triples
    frequent = relations.counts.argsort(descending=True, stable=True)[:most]
    kept = torch.isin(relations.values, frequent)
    pairs, labels = one_triple_a_pair(
        ends[:, kept], Labels(relations.values[kept], relations.classes)
    )
    in_target = torch.zeros(pairs.shape[1], dtype=torch.bool)
    with Stream(0, "cut"):
        for relation in frequent.sort().values:
            own = (labels.values == relation).nonzero().flatten()
            count = max(len(own) // 5, min(100, 2 * len(own) // 3))
            in_target[own[torch.randperm(len(own))[:count]]] = True
    if not in_target.any():
        raise GraphbenchError(
            f"{whole.name} has too few triples to cut into a source and a target."
        )

    def part(role: str, chosen: Tensor) -> Network:
        entities, local = pairs[:, chosen].unique(return_inverse=True)
        used, kinds = labels.values[chosen].unique(return_inverse=True)
        return Network.from_edges(
            f"{whole.name}-{role}",
            local[0].numpy(),
            local[1].numpy(),
            len(entities),
            ids=whole.graph.names[entities.numpy()],
            triples=(local, Labels(kinds, tuple(labels.classes[kind] for kind in used))),
            namespace=whole.namespace,
            path=whole.path,
            credit=whole.credit,
        )

    source, target = part("source", ~in_target), part("target", in_target)
    sizes = source.graph.num_edges, target.graph.num_edges
    note = "The source has {:,} entity pairs and the target {:,}; they share none.".format(*sizes)
    if rare := [name for index, name in enumerate(labels.classes) if index not in frequent]:
        note += f" Dropped, beyond the {most} most frequent relations: {', '.join(rare)}."
    return source, replace(target, notes=(*whole.notes, note))
