"""DDGK's embedding: an item's divergences from anchors that were drawn from the source.

Items are whole graphs for `graphs`, as in the paper, and capped ego-graphs for `nodes`, which is
our extension. pretrain=ddgk holds the settings, and hands this encoder its anchors.
"""

from dataclasses import replace
from typing import Any

import torch
from torch import Tensor, nn

from graphbench.encoders.base import Encoder
from graphbench.errors import GraphbenchError
from graphbench.graph import Graph, Rows
from graphbench.graph.graph import digest_of
from graphbench.randomness import draw_seed
from graphbench.similarity.ddgk.divergence import Divergences
from graphbench.similarity.ddgk.items import Item, categories, ego_items, graph_items
from graphbench.similarity.ddgk.source import Source

MAX_EGOS = 50_000


def _require_few(nodes: int) -> None:
    if nodes > MAX_EGOS:
        raise GraphbenchError(
            f"encoder=divergence embeds up to {MAX_EGOS:,} nodes, not {nodes:,}. "
            "Use pretrain=ddgk with encoder=gin, which has no limit."
        )


class Anchors(nn.Module):
    """Source encoders for some of the source's ego-graphs and, of a collection, some members."""

    ego_mean: Tensor
    ego_deviation: Tensor

    def __init__(
        self,
        recipe: Divergences,
        count: int,
        largest: int,
        ego_hops: int,
        ego_nodes: int,
        ego_steps: int,
    ) -> None:
        super().__init__()
        self.recipe, self.count, self.largest = recipe, count, largest
        self.ego_hops, self.ego_nodes, self.ego_steps = ego_hops, ego_nodes, ego_steps
        self.egos: list[Source] = []
        self.register_buffer("ego_mean", torch.zeros(count))
        self.register_buffer("ego_deviation", torch.ones(count))
        self.members: list[Source] = []

    def fit(self, graph: Graph, x: Rows) -> None:
        self.recipe = replace(self.recipe, seed=draw_seed())
        recipe = replace(self.recipe, device=graph.device)
        self.egos = recipe.sources(self._ego_items(graph, x, self._draw(graph.all_nodes)))
        among = self._of_egos([source.item for source in self.egos], graph.device)
        deviation, self.ego_mean = torch.std_mean(among, dim=0, correction=0)
        self.ego_deviation = torch.where(deviation > 1e-4, deviation, 1)
        small = (graph.sizes <= self.largest).nonzero().flatten()
        if graph.num_members >= self.count and len(small):
            part, nodes = graph.select(self._draw(small))
            self.members = recipe.sources(graph_items(part, categories(x[nodes])))

    def of_nodes(self, graph: Graph, x: Rows, nodes: Tensor) -> Tensor:
        """Standardised by the anchors' own divergences, for probes that do not scale."""
        _require_few(len(nodes))
        found = self._of_egos(self._ego_items(graph, x, nodes), graph.device)
        return (found - self.ego_mean) / self.ego_deviation

    def _of_egos(self, items: list[Item], device: torch.device) -> Tensor:
        recipe = replace(self.recipe, steps=self.ego_steps, device=device)
        return recipe.matrix(items, self.egos).float().to(device)

    def of_graphs(self, graph: Graph, x: Rows, steps: int | None = None) -> Tensor:
        recipe = replace(self.recipe, steps=steps or self.recipe.steps, device=graph.device)
        items = graph_items(graph, categories(x))
        return recipe.matrix(items, self.members or self.egos).float().to(graph.device)

    @property
    def fingerprint(self) -> str:
        settings = (
            self.recipe,
            self.count,
            self.largest,
            self.ego_hops,
            self.ego_nodes,
            self.ego_steps,
        )
        tensors = [
            t for each in self.egos + self.members for t in (each.weights[0], each.item.labels)
        ]
        return digest_of(repr(settings), *tensors)

    def get_extra_state(self) -> dict[str, Any]:
        def plain(sources: list[Source]) -> list[Any]:
            return [
                ([None if t is None else t.clone() for t in vars(s.item).values()], s.weights)
                for s in sources
            ]

        return {"seed": self.recipe.seed, "egos": plain(self.egos), "members": plain(self.members)}

    def set_extra_state(self, state: dict[str, Any]) -> None:
        self.recipe = replace(self.recipe, seed=state["seed"])
        self.egos, self.members = (
            [Source(Item(*item), w) for item, w in state[kind]] for kind in ("egos", "members")
        )

    def _draw(self, among: Tensor) -> Tensor:
        """Repeats only if there are too few."""
        return among[torch.randperm(len(among))[torch.arange(self.count) % len(among)]]

    def _ego_items(self, graph: Graph, x: Rows, nodes: Tensor) -> list[Item]:
        return ego_items(graph, x, nodes, self.ego_hops, self.ego_nodes)


class Divergence(Encoder):
    trainable, needs = False, "pretrain=ddgk"
    anchors: Anchors

    def __init__(self, in_width: int) -> None:
        super().__init__(in_width, 0)

    def check_size(self, graph: Graph) -> None:
        _require_few(int(graph.sizes.max()))  # a collection's nodes are counted when asked for

    def with_anchors(self, anchors: Anchors) -> "Divergence":
        encoder = Divergence(self.in_width)
        encoder.anchors = anchors
        encoder.width = encoder.pair_width = anchors.count
        return encoder

    def nodes(self, graph: Graph, x: Rows) -> Tensor:
        return self.anchors.of_nodes(graph, x, graph.all_nodes)

    def graphs(self, graph: Graph, x: Rows) -> Tensor:
        return self.anchors.of_graphs(graph, x)
