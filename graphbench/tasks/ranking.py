"""Ranking true pairs above false ones: what link and relation prediction share."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar

import numpy as np
import pandas as pd
import torch
from torch import Tensor, nn

from graphbench.data import Network
from graphbench.encoders import Encoder
from graphbench.encoders.ordered import ordered
from graphbench.features import Inputs
from graphbench.graph import Graph
from graphbench.graph.edge_list import EdgeList
from graphbench.graph.sampling import nodes_beside
from graphbench.randomness import Stream
from graphbench.tasks.base import Problem
from graphbench.tasks.items import Items
from graphbench.tasks.measurement import Measurement, Measurements, Scores, collect, jackknife
from graphbench.tasks.predictor import Predictor
from graphbench.tasks.probes import Probe
from graphbench.tasks.trial import Trial
from graphbench.training.losses import contrast

REDRAWS = 30

PairScorer = Callable[[Tensor, Tensor], Tensor]  # of [2, n] pairs and their relations


@dataclass(frozen=True)
class Facts:
    pairs: Tensor  # [2, n] heads and tails
    relations: Tensor

    def __getitem__(self, chosen: Tensor | slice) -> "Facts":
        return Facts(self.pairs[:, chosen], self.relations[chosen])

    def __len__(self) -> int:
        return len(self.relations)


@dataclass(frozen=True)
class Candidates:
    """Each true pair, first, with the false ones that it is compared with."""

    pairs: Tensor  # [2, n, 1 + rivals]
    usable: Tensor  # [n, 1 + rivals]: false where a dense graph had no false pair to offer
    relations: Tensor


def draw_candidates(
    facts: Facts, known: Graph, candidates: int, free_pairs: int, directed: bool = False
) -> Candidates:
    """Rivals keep the head and change the tail; the last `free_pairs` of them change both.

    None is a loop or an edge of `known`. If `directed`, the reverse of an edge may be one.
    """
    pairs = facts.pairs[:, :, None].repeat(1, 1, 1 + candidates + free_pairs)
    moves_head = torch.arange(pairs.shape[2]).expand_as(pairs[0]) > candidates
    unusable = torch.ones_like(moves_head)
    unusable[:, 0] = False
    for _ in range(REDRAWS):
        where = unusable.nonzero(as_tuple=True)
        heads = pairs[0][where]
        heads = torch.where(moves_head[where], nodes_beside(known, heads), heads)
        tails = nodes_beside(known, heads)
        pairs[0][where], pairs[1][where] = heads, tails
        drawn = torch.stack([heads, tails])
        taken = known.has_edges(drawn) if directed else known.find_edges(heads, tails) >= 0
        unusable[where] = (heads == tails) | taken
    return Candidates(pairs, ~unusable, facts.relations)


@dataclass(kw_only=True)
class Ranking(Problem):
    leading_metric: ClassVar[str]  # what validation maximises

    target: Network
    train: Facts
    valid: Facts
    test: Facts
    hidden: Tensor
    seed: int
    num_relations: int
    candidates: int
    negatives: int
    batch_size: int
    free_pairs: int = 0
    keep_head: bool = True  # whether a negative in training shares an end with its true pair
    remarks: list[str] = field(default_factory=list)
    directed: bool = False  # whether a pair differs from its reverse

    def __post_init__(self) -> None:
        self.graph = self.target.graph.without(self.hidden)

    @abstractmethod
    def measure(self, scores: np.ndarray, relations: np.ndarray) -> dict[str, float]:
        """From the candidates' scores, which are NaN where unusable."""

    def visible(self, source: Network) -> Graph:
        """A source that shares nodes with the target loses the hidden pairs too."""
        if source.graph.digest == self.target.graph.digest:
            return self.graph
        return self.without_pairs(source, self.hidden)

    def without_pairs(self, source: Network, pairs: Tensor) -> Graph:
        """The source less any edge, in either direction, between these nodes of the target."""
        if source.namespace is None or source.namespace != self.target.namespace:
            return source.graph
        theirs, adjacency = source.graph, source.graph.adjacency
        codes, names = pd.factorize(np.concatenate([self.target.graph.names, theirs.names]))
        own, other = torch.from_numpy(codes).split([self.graph.num_nodes, theirs.num_nodes])
        first, second = own[pairs]
        banned = Graph.from_edges(first, second, len(names))
        kept = banned.find_edges(other[adjacency.receivers], other[adjacency.senders]) < 0
        return theirs if kept.all() else theirs.keep_edges(kept, symmetric=True)

    @cached_property
    def validation_pairs(self) -> Candidates:
        # Filtering by the test pairs would tell validation where they are.
        ends = torch.cat([self.graph.links, self.train.pairs, self.valid.pairs], dim=1)
        known = Graph.from_edges(
            ends[0], ends[1], self.graph.num_nodes, sizes=self.target.graph.sizes
        )
        known = replace(known, edge_list=EdgeList(ends.numpy(), self.directed))
        with Stream(self.seed, "validation candidates"):
            return draw_candidates(
                self.valid, known, self.validation_rivals, self.free_pairs, self.directed
            )

    @property
    def validation_rivals(self) -> int:
        return self.candidates

    @cached_property
    def test_pairs(self) -> Candidates:
        with Stream(self.seed, "test candidates"):
            return draw_candidates(
                self.test, self.target.graph, self.candidates, self.free_pairs, self.directed
            )

    def scores_of(self, candidates: Candidates, score: PairScorer) -> np.ndarray:
        relations = candidates.relations[:, None].expand_as(candidates.usable).flatten()
        scores = score(candidates.pairs.flatten(1), relations).cpu().view(candidates.usable.shape)
        return scores.masked_fill(~candidates.usable, torch.nan).numpy()

    def validate(self, score: PairScorer) -> float:
        candidates = self.validation_pairs
        return self.measure(self.scores_of(candidates, score), candidates.relations.numpy())[
            self.leading_metric
        ]

    def test_score(self, score: PairScorer) -> Measurements:
        scores, relations = self.scores_of(self.test_pairs, score), self.test.relations.numpy()
        share = len(self.test) / self.target.graph.num_links
        return jackknife(
            lambda rows: self.measure(scores[rows], relations[rows]), len(scores), share
        )

    def scorer(self, predictor: Predictor) -> PairScorer:
        return lambda pairs, relations: predictor(self.graph, pairs).gather(1, relations[:, None])

    def score(self, predictors: Sequence[Predictor]) -> Scores:
        return collect([self.test_score(self.scorer(predictors[0]))])

    def on_validation(self) -> "Ranking":
        held = copy(self)
        held.test, held.test_pairs = self.valid, self.validation_pairs
        return held

    def leading_scores(self, predictors: Sequence[Predictor]) -> list[Measurement]:
        return self.score(predictors)[self.leading_metric]

    def trials(self, inputs: Inputs) -> Sequence[Trial]:
        return [RankingTrial(self, inputs)]

    def baselines(self, probe: Probe) -> dict[str, Scores]:
        graph = self.graph
        degrees = graph.directed_degrees if self.directed else graph.degree.cpu().expand(2, -1)
        scores = self.test_score(lambda pairs, _: self.by_degree(degrees.gather(1, pairs) + 1.0))
        return {"degree": collect([scores])}

    def by_degree(self, degrees: Tensor) -> Tensor:
        """The baseline's score, from the [2, n] degrees of the pairs' ends."""
        return degrees.prod(0)

    def notes(self) -> list[str]:
        return self.remarks


class RankingTrial(Trial):
    """The head maps two embeddings' product to a logit a relation. A linear one is DistMult."""

    def __init__(self, problem: Ranking, inputs: Inputs) -> None:
        self.problem, self.graph, self.inputs = problem, problem.graph, inputs
        self.x = inputs(self.graph)
        self.level = "ordered pairs" if problem.directed else "pairs"
        self.outputs, self.device = problem.num_relations, problem.graph.device

    def head(self, encoder: Encoder, probe: Probe) -> nn.Module:
        encoder = ordered(encoder) if self.problem.directed else encoder
        head = probe.head(encoder.pair_width, self.outputs)
        if isinstance(head, nn.Linear):  # it starts as a plain dot product
            head.bias.detach().zero_()
            head.weight.detach().zero_()[:, : encoder.width] = encoder.width**-0.5
        return head

    def losses(self, encoder: Encoder, head: nn.Module) -> Iterator[Tensor]:
        facts, most = self.problem.train, self.problem.batch_size
        if len(facts) > most:
            facts = facts[torch.randint(len(facts), (most,))]
        # Negatives are not filtered: avoiding held-out pairs would give them away.
        pairs = facts.pairs.to(self.device)[:, :, None].repeat(1, 1, 1 + self.problem.negatives)
        pairs[1, :, 1:] = nodes_beside(self.graph, pairs[0, :, 1:])
        encoder = ordered(encoder) if self.problem.directed else encoder
        if not self.problem.keep_head:
            pairs[0, :, 1:] = nodes_beside(self.graph, pairs[0, :, 1:])
        elif self.problem.directed:  # half of them keep the tail, so that heads are compared too
            tails = pairs[1, :, :1].expand_as(pairs[1, :, 1:])
            flipped = torch.rand(tails.shape, device=self.device) < 0.5
            pairs[:, :, 1:] = torch.where(
                flipped, torch.stack([pairs[1, :, 1:], tails]), pairs[:, :, 1:]
            )
        items = Items(self.graph, self.x, "pairs", pairs.flatten(1), torch.arange(pairs[0].numel()))
        if self.samples(self.graph, encoder):
            items = items.sampled(encoder.hops or 0)
        logits = head(items.embed(encoder))
        logits = logits.view(len(facts), -1, self.outputs)[
            torch.arange(len(facts)), :, facts.relations
        ]
        yield contrast(logits[:, 0], logits[:, 1:])

    def validate(self, encoder: Encoder, head: nn.Module) -> float:
        return self.problem.validate(self.problem.scorer(self.predictor(encoder, head)))
