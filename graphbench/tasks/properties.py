"""ID-GNN's tasks: predicting a structural property in graphs that training never saw."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import torch
from torch import Tensor

from graphbench.data import Labels, Network
from graphbench.errors import GraphbenchError
from graphbench.graph import Graph
from graphbench.graph.centrality import clustering
from graphbench.graph.ego import balls
from graphbench.graph.propagation import pool
from graphbench.graph.sampling import nodes_beside
from graphbench.randomness import Stream
from graphbench.ranges import Count, Fraction, TwoOrMore
from graphbench.tasks.base import Problem, Task
from graphbench.tasks.items import Level
from graphbench.tasks.kinds import kind_of
from graphbench.tasks.labelled import Labelled
from graphbench.tasks.splits import Budget, Split, random_split

CLUSTERING_NOTE = (
    "features=profile, features=walks and encoder.id_gnn=fast contain this task's label, "
    "and pretrain=structural trains on it."
)


def binned(values: Tensor, bins: int) -> Labels:
    """As in ID-GNN's code, a bin starts at each distinct quantile. Ties make bins uneven."""
    rounded = values.double().round(decimals=9)
    starts = rounded.sort().values[torch.arange(bins) * len(values) // bins].unique()
    names = tuple(str(b + 1) for b in range(len(starts)))
    return Labels(torch.searchsorted(starts, rounded, right=True) - 1, names)


@dataclass(frozen=True, kw_only=True)
class PropertyTask(Budget, Task):
    level: ClassVar[Level]
    remarks: ClassVar[tuple[str, ...]] = ()
    batches_graphs = True

    test: Fraction
    validation: Fraction
    batch_size: Count

    @abstractmethod
    def label(self, graph: Graph) -> tuple[Tensor, Labels]:
        """The items' anchors and their labels."""

    def pose(self, target: Network, seed: int, sources: Sequence[Network] = ()) -> Problem:
        graph = target.graph
        if graph.num_members < 3:
            raise GraphbenchError(
                f"this task holds out whole graphs, and {target.name} has {graph.num_members}. "
                "Use a collection, such as data=scale-free or data=enzymes."
            )
        anchors, labels, split = self._draw(target, seed)

        def first_labels() -> Tensor:
            _, labels, split = self._draw(target, 0)
            return labels.values[split.unscored]

        typical, notes = graph.cached(self, first_labels), [*self.remarks, *self.budget_notes()]
        return Labelled(
            graph,
            self.level,
            anchors,
            labels,
            [split],
            seed,
            typical,
            self.batch_size,
            remarks=notes,
        )

    def _draw(self, target: Network, seed: int) -> tuple[Tensor, Labels, Split]:
        graph = target.graph
        with Stream(seed, "splits"):
            anchors, labels = self.label(graph)
            kind_of(labels).require_enough(labels.values[labels.labelled], 1, target.name)
            parts = random_split(torch.arange(graph.num_members), self.test, self.validation)
            owner = graph.member_of[anchors[0]]
            train, valid, test = (
                torch.isin(owner, each).nonzero().flatten()
                for each in (parts.train, parts.valid, parts.test)
            )
            return anchors, labels, self.limit(Split(train, valid, test), labels.values)


@dataclass(frozen=True, kw_only=True)
class NodeClustering(PropertyTask):
    """A node's clustering coefficient, in quantile bins."""

    level, remarks = "nodes", (CLUSTERING_NOTE,)
    bins: TwoOrMore

    def label(self, graph: Graph) -> tuple[Tensor, Labels]:
        return graph.all_nodes[None], binned(clustering(graph), self.bins)


@dataclass(frozen=True, kw_only=True)
class GraphClustering(PropertyTask):
    """A graph's mean clustering coefficient, in quantile bins."""

    level, remarks = "graphs", (CLUSTERING_NOTE,)
    bins: TwoOrMore

    def label(self, graph: Graph) -> tuple[Tensor, Labels]:
        means = pool(graph, clustering(graph)[:, None], "mean").flatten()
        return graph.member_offsets[None, :-1], binned(means, self.bins)


@dataclass(frozen=True, kw_only=True)
class ShortestPath(PropertyTask):
    """The distance between two random nodes of a graph, capped at `longest`."""

    level = "pairs"
    longest: TwoOrMore
    starts: Count
    partners: Count

    def label(self, graph: Graph) -> tuple[Tensor, Labels]:
        starts = nodes_beside(graph, graph.member_offsets[:-1].repeat_interleave(self.starts))
        ego = torch.arange(len(starts)).repeat_interleave(self.partners)
        ends = nodes_beside(graph, starts[ego])
        near = balls(graph, starts, self.longest - 1)
        found = near.find(ego, ends)
        distance = torch.where(found >= 0, near.depth[found], self.longest)
        return torch.stack([starts[ego], ends]), Labels(
            distance, tuple(map(str, range(self.longest + 1)))
        )
