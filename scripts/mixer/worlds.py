"""Generated graphs with planted classes of many kinds."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import torch
from scipy import sparse
from scipy.stats import rankdata

from graphbench.graph import Graph, SparseRows
from graphbench.graph.edge_list import EdgeList
from graphbench.graph.propagation import smooth

# What the classes follow, and how often.
FAMILIES = {"communities": 0.5, "compatible": 0.1, "attributes": 0.18, "roles": 0.12, "rule": 0.1}
LATENT = 32


@dataclass
class World:
    """One graph, drawn in steps from one generator."""

    rng: np.random.Generator

    def draw(self) -> tuple[Graph, np.ndarray]:
        rng = self.rng
        self.family = rng.choice(list(FAMILIES), p=list(FAMILIES.values()))
        self.count = round(self.between(2, 5 if self.family in ("roles", "rule") else 16))
        self.size = max(round(self.between(200, 2400)), 40 * self.count)
        self.classes = self.groups(self.count, self.between(1.5, 30))
        self.activity = rng.lognormal(
            0, rng.uniform(0.9, 1.6) if self.family == "roles" else rng.uniform(0.3, 1.3), self.size
        )
        if self.family == "roles":
            self.classes = self.cut(np.log(self.activity), rng.uniform(0.2, 1.2))
        elif rng.random() < 0.25:  # some classes are better linked
            self.activity *= rng.lognormal(0, rng.uniform(0.1, 0.7), self.count)[self.classes]
        self.plant_communities()
        graph = self.graph()
        graph = replace(graph, attributes=self.attributes(graph))
        if self.family == "rule":
            self.classes = self.by_rule(graph)
        return graph, np.unique(self.classes, return_inverse=True)[1]

    def between(self, low: float, high: float) -> float:
        return float(np.exp(self.rng.uniform(np.log(low), np.log(high))))

    def groups(self, count: int, evenness: float = 3) -> np.ndarray:
        shares = self.rng.dirichlet(np.full(count, evenness))
        return self.rng.choice(count, self.size, p=0.9 * shares + 0.1 / count)

    def cut(self, values: np.ndarray, noise: float) -> np.ndarray:
        noisy = values + noise * values.std() * self.rng.standard_normal(self.size)
        limits = self.rng.dirichlet(np.full(self.count, self.between(3, 100))).cumsum()[:-1]
        return np.searchsorted(limits, rankdata(noisy) / self.size)

    def plant_communities(self) -> None:
        """Each side has several communities. A node's side is often its class."""
        rng = self.rng
        self.sides = self.groups(self.count)
        loyal = {"communities": rng.uniform(0.65, 0.98), "compatible": rng.uniform(0.5, 1)}
        follows = rng.random(self.size) < loyal.get(self.family, rng.uniform(0, 0.3))
        self.sides[follows] = self.classes[follows]
        each = max(min(round(self.between(1, 25)), self.size // (12 * self.count)), 1)
        self.communities = self.sides * each + self.groups(each, 1.5)

    def one_of(self, groups: np.ndarray, wanted: np.ndarray) -> np.ndarray:
        """For each wanted group, one of its nodes, by activity."""
        order = groups.argsort(kind="stable")
        totals = np.bincount(groups, self.activity, wanted.max() + 1)
        places = totals.cumsum()[wanted] - totals[wanted] * self.rng.random(len(wanted))
        return order[np.searchsorted(self.activity[order].cumsum(), places).clip(0, self.size - 1)]

    def graph(self) -> Graph:
        rng, size = self.rng, self.size
        degree = self.between(6, 40) if self.family == "roles" else self.between(2.5, 30)
        anyone = np.zeros(size, int)
        first = self.one_of(anyone, np.zeros(round(size * degree / 2), int))
        if rng.random() < 0.7:  # no node is left alone
            first = np.concatenate([np.arange(size), first[size:]])
        sides, communities = self.sides[first], self.communities[first]
        if self.family == "compatible":
            liking = rng.dirichlet(np.full(self.count, self.between(0.1, 1)), self.count)
            sides = (rng.random((len(first), 1)) > liking.cumsum(1)[sides, :-1]).sum(1)
            communities = rng.permutation(self.communities.max() + 1)[communities]
        near = rng.uniform(0.7, 0.995) if self.family == "communities" else rng.uniform(0, 1)
        local, luck = rng.uniform(0.5, 1), rng.random(len(first))
        second = np.select(
            [luck < near * local, luck < near],
            [self.one_of(self.communities, communities), self.one_of(self.sides, sides)],
            self.one_of(anyone, 0 * first),
        )
        ends = np.stack([first, second])
        if rng.random() < 0.5:
            ends = self.with_triangles(ends)
        ends = ends[:, ends[0] != ends[1]]
        if rng.random() < 0.2:
            return self.directed(ends)
        return Graph.from_edges(*ends, size)

    def with_triangles(self, ends: np.ndarray) -> np.ndarray:
        both = np.concatenate([ends, ends[::-1]], axis=1)
        both = both[:, np.lexsort((self.rng.random(both.shape[1]), both[0]))]
        closed = (both[0, 1:] == both[0, :-1]) & (
            self.rng.random(both.shape[1] - 1) < self.rng.uniform(0, 0.4)
        )
        return np.concatenate([ends, [both[1, 1:][closed], both[1, :-1][closed]]], axis=1)

    def directed(self, ends: np.ndarray) -> Graph:
        """Classes may differ in how much they send, and in the amounts."""
        rng = self.rng
        strength = rng.uniform(0.2, 0.8) * (
            rng.random() < (0.3 if self.family == "communities" else 0.7)
        )
        sending, paying, earning = strength * rng.standard_normal((3, self.count))[:, self.classes]
        turned = rng.logistic(size=ends.shape[1]) < 2 * (sending[ends[1]] - sending[ends[0]])
        ends = np.where(turned, ends[::-1], ends)
        values = pd.DataFrame()
        if rng.random() < 0.6:
            values["amount"] = rng.lognormal(3 + paying[ends[0]] + earning[ends[1]])
        return replace(Graph.from_edges(*ends, self.size), edge_list=EdgeList(ends, True, values))

    def attributes(self, graph: Graph) -> torch.Tensor | SparseRows | None:
        rng = self.rng
        absent = {"roles": 0.75, "attributes": 0, "rule": 0}.get(self.family, 0.12)
        if rng.random() < absent:
            return None

        def by(groups: np.ndarray, strength: float) -> np.ndarray:
            return strength * rng.standard_normal((groups.max() + 1, LATENT))[groups]

        telling = self.between(0.05, 0.4) if self.family == "roles" else self.between(0.3, 1.5)
        topics = (
            by(self.classes, telling)
            + by(self.communities, self.between(0.2, 1) * (rng.random() < 0.8))
            + by(self.groups(round(self.between(2, 20))), self.between(0.1, 1))
            + self.between(0.5, 1.5) * rng.standard_normal((self.size, LATENT))
        )
        if self.family == "communities" or rng.random() < 0.3:  # neighbours share their quirks too
            quirks = torch.from_numpy(rng.standard_normal(topics.shape))
            quirks = smooth(graph, smooth(graph, smooth(graph, quirks))).numpy()
            topics += rng.uniform(0.2, 1.5) * quirks / quirks.std()
        topics /= topics.std() * LATENT**0.5
        if self.family != "rule" and rng.random() < 0.7:
            return self.words(topics)
        width = round(self.between(3, 100))
        x = (
            topics
            @ rng.standard_normal((LATENT, width))
            * (rng.random(width) < rng.uniform(0.3, 1))
        )
        x += self.between(0.2, 1.5) * rng.standard_normal(x.shape)
        shape = rng.choice(3, width, p=rng.dirichlet([3, 1, 1]))
        return torch.from_numpy(np.choose(shape, [x, np.exp(x), x > 0.7])).float()

    def words(self, topics: np.ndarray) -> SparseRows:
        rng = self.rng
        width = round(self.between(300, 1200))
        leaning = rng.standard_normal((LATENT, width)) * rng.lognormal(0, 0.5, width).clip(max=2)
        rates = np.exp(rng.uniform(0.8, 2) * topics @ leaning) / (8 + np.arange(width)) ** 0.9
        lengths = self.between(10, 150) * rng.lognormal(0, rng.uniform(0.2, 1.1), (self.size, 1))
        counts = rng.poisson(rates / rates.sum(1, keepdims=True) * lengths)
        return SparseRows.from_scipy(sparse.csr_array(counts > 0 if rng.random() < 0.7 else counts))

    def by_rule(self, graph: Graph) -> np.ndarray:
        """Cuts of a random function of a few attributes, of their means nearby, and of degree."""
        rng, links = self.rng, graph.adjacency.to_scipy()
        degree = links.sum(1)[:, None]
        x = rankdata(np.asarray(graph.attributes), axis=0)[:, : round(self.between(1, 6))]
        parts = [x, links @ x / degree.clip(1), np.log1p(degree)]
        shares = rng.dirichlet([0.8, 0.5, 0.3])
        z = np.hstack(
            [s * (p - p.mean(0)) / (p.std(0) + 1e-9) for s, p in zip(shares, parts, strict=True)]
        )
        hidden = np.tanh(z @ rng.standard_normal((z.shape[1], 4)) + rng.standard_normal(4))
        return self.cut(hidden @ rng.standard_normal(4), self.between(0.2, 1.2))
