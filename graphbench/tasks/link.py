"""Link prediction: held-out edges against pairs that are no edge."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from graphbench.data import Network
from graphbench.errors import GraphbenchError
from graphbench.graph import Graph
from graphbench.graph.adjacency import locate
from graphbench.randomness import Stream
from graphbench.ranges import Count, Fraction, Rate
from graphbench.tasks import metrics
from graphbench.tasks.base import Problem, Task
from graphbench.tasks.ranking import Facts, Ranking
from graphbench.tasks.splits import Budget, Split, random_split, shuffled

FEWEST_EDGES = 10


@dataclass(frozen=True, kw_only=True)
class LinkPrediction(Budget, Task):
    probes = "network"

    test: Fraction
    validation: Fraction
    supervision: Rate
    candidates: Count
    negatives: Count
    batch_size: Count
    most_scored: Count
    keep_head: bool = True

    def pose(self, target: Network, seed: int, sources: Sequence[Network] = ()) -> Problem:
        graph = target.graph
        pairs = int((graph.sizes * (graph.sizes - 1)).sum()) // (1 if graph.directed else 2)
        count, free_pairs = graph.num_links, pairs - graph.num_links
        if min(count, free_pairs) < FEWEST_EDGES:
            raise GraphbenchError(
                f"task=link needs {FEWEST_EDGES} edges and as many pairs that are no edge; "
                f"{target.name} has {count} and {free_pairs}."
            )
        if self.test + self.validation >= 1:
            raise GraphbenchError(
                "task.test and task.validation must leave some edges for training."
            )
        with Stream(seed, "splits"):
            edges = graph.links
            if not graph.directed:
                edges = torch.where(torch.rand(count) < 0.5, edges, edges.flip(0))
            if graph.edge_list is not None and graph.edge_list.split_by_time:
                split, start = self.latest(target)
                return self.problem(target, edges, split, seed, start)
            split = random_split(torch.arange(count), self.test, self.validation / (1 - self.test))
            return self.problem(target, edges, split, seed)

    def latest(self, target: Network) -> tuple[Split, float]:
        """The links that appeared last are held out, from the time that is returned.

        Links of one time stay together, and those with no time are the oldest.
        """
        graph, rows = target.graph, target.graph.listed_edges
        assert rows.times is not None
        born = np.full(graph.num_links, np.inf)
        np.minimum.at(born, _place(graph, graph.links), np.nan_to_num(rows.times, nan=-np.inf))
        times, counts = np.unique(born, return_counts=True)
        if len(times) < 3:
            raise GraphbenchError(
                f"task=link: the edges of {target.name} first appear at fewer than three times, "
                "so the latest cannot be held out. Leave out data.time for a random split."
            )
        later = counts[::-1].cumsum()[::-1] / len(born)
        test = 2 + int(np.abs(later[2:] - self.test).argmin())
        valid = 1 + int(np.abs(later[1:test] - later[test] - self.validation).argmin())
        part = torch.from_numpy(np.digitize(born, times[[valid, test]]))
        train, held, tested = (shuffled((part == each).nonzero().flatten()) for each in range(3))
        return Split(train, held, tested), float(times[valid])

    def problem(
        self, target: Network, edges: Tensor, split: Split, seed: int, start: float | None = None
    ) -> "Links":
        facts, hidden = Facts(edges, torch.zeros_like(edges[0])), [split.valid, split.test]
        if self.supervision:
            hidden.append(split.train[: max(round(self.supervision * len(split.train)), 1)])
            split = Split(hidden[-1], split.valid, split.test)
        split = self.limit(split, facts.relations)
        note = (
            f"AUROC and AP set each test edge against one random non-edge, and MRR against "
            f"{self.candidates} other tails."
        )
        notes = [note, *self.budget_notes("edges as labels")]
        if target.graph.directed:
            notes.append("Pairs are ordered, so the reverse of an edge may be a non-edge.")
        if start is not None:
            notes.append(
                f"The {len(hidden[0]):,} validation and {len(hidden[1]):,} test edges are the "
                "latest to appear. No input holds a row from their time."
            )
        return Links(
            target=target,
            train=facts[split.train],
            valid=facts[split.valid[: self.most_scored]],
            test=facts[split.test[: self.most_scored]],
            hidden=edges[:, torch.cat(hidden)],
            seed=seed,
            num_relations=1,
            candidates=self.candidates,
            negatives=self.negatives,
            batch_size=self.batch_size,
            free_pairs=1,
            keep_head=self.keep_head,
            remarks=notes,
            directed=target.graph.directed,
            start=start,
        )


def _place(graph: Graph, pairs: Tensor) -> np.ndarray:
    """For each listed edge, its place among these [2, n] pairs, or -1."""

    def keys(ends: Tensor) -> Tensor:
        first, second = ends if graph.directed else ends.sort(0).values
        return first * graph.num_nodes + second

    known, order = keys(pairs).sort()
    found = locate(known, keys(torch.from_numpy(graph.listed_edges.ends).long()))
    return torch.where(found >= 0, order[found], -1).numpy()


@dataclass(kw_only=True)
class Links(Ranking):
    leading_metric = "auroc"

    start: float | None = None  # under a split by time, when the held-out edges begin

    def __post_init__(self) -> None:
        whole = self.target.graph
        self.held_out = self.hidden
        if whole.edge_list is None:
            return super().__post_init__()
        self.graph = whole.keep_rows((_place(whole, self.hidden) < 0) & self._earlier(whole))
        # A pair stays joined where its reverse is not held out too.
        gone = self.graph.find_edges(*self.hidden) < 0
        self.hidden = self.hidden[:, gone] if gone.any() else self.hidden

    def _earlier(self, graph: Graph) -> np.ndarray:
        rows = graph.listed_edges
        if self.start is None or rows.times is None:
            return np.ones(len(rows), bool)
        return ~(rows.times >= self.start)

    def visible(self, source: Network) -> Graph:
        if self.target.graph.edge_list is None or source.graph.digest == self.target.graph.digest:
            return super().visible(source)
        graph = self.without_pairs(source, self.held_out)
        if self.start is None or graph.edge_list is None or not graph.edge_list.split_by_time:
            return graph
        return graph.keep_rows(self._earlier(graph))

    @property
    def validation_rivals(self) -> int:
        return 1  # AUROC needs none

    def measure(self, scores: np.ndarray, relations: np.ndarray) -> dict[str, float]:
        true, false = scores[:, 0], scores[:, -1][~np.isnan(scores[:, -1])]
        return {
            "auroc": metrics.auroc(true, false),
            "ap": metrics.average_precision(true, false),
            "mrr": float(metrics.reciprocal_ranks(true, scores[:, 1:-1]).mean()),
        }
