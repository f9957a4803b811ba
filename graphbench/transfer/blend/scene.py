"""All that a view may see of a graph. There is no label in it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import torch
import torch.nn.functional as F
from torch import Tensor

from graphbench.features import Inputs
from graphbench.features.flows import summarise
from graphbench.features.structure import Profile
from graphbench.graph import Graph
from graphbench.graph.propagation import neighbours, pool, smooth
from graphbench.graph.views import EdgeInputs
from graphbench.tasks.items import Level, canonical_order
from graphbench.transfer.blend.reading import Reading
from graphbench.transfer.pretraining import Model

T = TypeVar("T")

SAMPLE = 8000


@dataclass(frozen=True, eq=False)
class Transferred:
    """What came from a source. Its graph and model may be on a GPU."""

    model: Model
    inputs: Inputs
    graph: Graph
    classes: tuple[str, ...]  # of the target, by which those of the source are matched


@dataclass(frozen=True, eq=False)
class Scene:
    graph: Graph  # on the CPU
    level: Level  # whether its nodes or its member graphs are labelled
    reading: Reading
    transferred: Transferred | None = None
    # What is derived from the first three. Scenes that differ only in the last one share it.
    shared: dict[Hashable, Any] = field(default_factory=dict, repr=False)
    own: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, graph: Graph, level: Level, transferred: Transferred | None = None) -> "Scene":
        """With a reading that is fitted to this graph."""
        on_cpu = graph.cached("on the CPU", lambda: graph.to(torch.device("cpu")))
        reading = graph.cached("reading", lambda: Reading.of(on_cpu))
        return cls(on_cpu, level, reading, transferred, graph.cached(("scene", level), dict))

    def cached(self, key: Hashable, compute: Callable[[], T], transferred: bool = False) -> T:
        cache = self.own if transferred else self.shared
        if key not in cache:
            cache[key] = compute()
        return cache[key]

    @property
    def attributes(self) -> Tensor:
        """[nodes, columns], scaled. Many columns are cut down to their principal components."""
        return self._read[0]

    @property
    def plain_attributes(self) -> Tensor:
        """Those columns of a wide table that are full of values."""
        return self._read[1]

    @property
    def is_wide(self) -> bool:
        return self.reading.axes is not None

    def means(self, hops: int) -> Tensor:
        """The attributes, averaged over the neighbours so many times."""
        if not hops:
            return self.attributes
        return self.cached(("means", hops), lambda: self.mean(self.means(hops - 1)))

    def structure(self, hops: int = 0) -> Tensor:
        """The structural profile and the flows, averaged over the neighbours so many times."""

        def compute() -> Tensor:
            if hops:
                return self.mean(self.structure(hops - 1))
            graph = self.graph
            parts = [Profile()(graph), summarise(graph, self.reading.flows)]
            if self.level == "graphs":  # a mean over the nodes would hide how many they are
                parts.append(graph.sizes.log()[graph.member_of, None])
            return torch.cat([each.float() for each in parts], dim=1)

        return self.cached(("structure", hops), compute)

    @property
    def has_edges(self) -> bool:
        return self.graph.num_edges > 0

    @property
    def sides(self) -> dict[str, Graph]:
        """For a directed graph, the graphs in which a node hears along its edges in and out."""
        if not self.graph.directed:
            return {}
        return {side: EdgeInputs().view(self.graph, side) for side in ("in", "out")}

    def mean(self, x: Tensor, graph: Graph | None = None) -> Tensor:
        return neighbours(graph or self.graph, x, "mean") if x.shape[1] else x

    def diffused(self, x: Tensor, restart: float, steps: int = 10) -> Tensor:
        """Personalised PageRank, by so many steps of GCN's operator."""
        h = x
        for _ in range(steps):
            h = smooth(self.graph, h).lerp_(x, restart)
        return h

    def comparable(self, x: Tensor) -> Tensor:
        """Components say what a node is about by their direction, so their length is dropped."""
        return F.normalize(x) if self.is_wide else x

    def of_items(self, x: Tensor) -> Tensor:
        """A row for each labelled thing, from a row for each node."""
        return pool(self.graph, x, "mean") if self.level == "graphs" else x

    @property
    def order(self) -> Tensor:
        """The items, shuffled in a way that does not depend on their ids."""

        def compute() -> Tensor:
            x = torch.cat([self.attributes[:, :8], self.structure()], dim=1)
            order = canonical_order(self.graph, x, self.level)
            return order[torch.randperm(len(order), generator=torch.Generator().manual_seed(0))]

        return self.cached("order", compute)

    @property
    def sample(self) -> Tensor:
        """The items that stand for all of them, wherever no label is needed."""
        return self.order[:SAMPLE]

    @cached_property
    def _read(self) -> tuple[Tensor, Tensor]:
        return self.cached("attributes", lambda: self.reading.attributes(self.graph))
