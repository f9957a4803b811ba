"""The known labels around a node. No score of a node depends on its own label."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor

from graphbench.graph import Graph
from graphbench.graph.propagation import neighbours
from graphbench.transfer.blend.known import Known
from graphbench.transfer.blend.regression import AS_THEY_ARE
from graphbench.transfer.blend.scene import Scene
from graphbench.transfer.blend.view import Design, Opinion, View

FOLDS, STEPS, RESTART = 4, 8, 0.1  # of the diffusion
MOST_VALUES = 2**26  # that are diffused at once


@dataclass(frozen=True, kw_only=True)
class NeighbourLabels(View):
    def fit(self, scene: Scene, known: Known) -> Iterator[Opinion]:
        if not scene.has_edges or scene.level != "nodes":
            return
        # The last column marks the labelled nodes, and so counts what a node has heard.
        given = torch.zeros(scene.graph.num_nodes, known.width + 1)
        given[known.items] = torch.cat([known.targets, torch.ones(len(known.items), 1)], dim=1)
        one, two = _two_hops(scene.graph, given)
        for name, heard in (("one hop", one), ("two hops", two)):
            yield _opinion(name, _averaged(heard), known)
            yield _compatible(f"{name}, learned", heard, known)
        for side, graph in scene.sides.items():
            yield _opinion(side, _averaged(neighbours(graph, given)), known)
        yield _diffused(partial(scene.diffused, restart=RESTART, steps=STEPS), given, known)


def _opinion(name: str, scores: Tensor, known: Known, held_out: Tensor | None = None) -> Opinion:
    held_out = scores[known.items[known.taught]] if held_out is None else held_out[known.taught]
    return Opinion(name, Design([scores]), AS_THEY_ARE, held_out)


def _two_hops(graph: Graph, given: Tensor) -> tuple[Tensor, Tensor]:
    """By D^-1/2 A D^-1/2 and by its square, less the walks that come back to their start."""
    scale = graph.degree.clamp(min=1).float().rsqrt()[:, None]
    one = neighbours(graph, given * scale) * scale
    returning = neighbours(graph, scale.square()) * scale.square()
    two = neighbours(graph, one * scale) * scale - returning * given
    return one, two * (two[:, -1:] > 1e-5 * returning)  # what is left there is only rounding


def _averaged(heard: Tensor, usual: Tensor | None = None) -> Tensor:
    """A node that has heard less than is usual gets a smaller score."""
    usual = heard[:, -1].mean() if usual is None else usual
    return heard[:, :-1] / (heard[:, -1:] + usual / 2 + 1e-20)


def _compatible(name: str, heard: Tensor, known: Known) -> Opinion:
    """Learns which labels lie near which, so that it also serves where linked nodes differ."""
    around, own = heard[known.items, :-1], known.targets
    pairs, averaged = around.T @ own, _averaged(heard)
    rows = averaged[known.items]
    # A node is in the pairs twice: with what it heard, and in what the others heard.
    without = (rows * around).sum(1, keepdim=True) * own + (rows * own).sum(
        1, keepdim=True
    ) * around
    return _opinion(name, averaged @ pairs, known, rows @ pairs - without)


def _diffused(diffuse: Callable[[Tensor], Tensor], given: Tensor, known: Known) -> Opinion:
    """Diffusion is linear, so the sum over the other folds is a fold's held-out score."""
    total, own = torch.zeros_like(given), torch.zeros(len(known.items), given.shape[1])
    folds = torch.arange(len(known.items)) % FOLDS
    for some in torch.arange(FOLDS).split(max(MOST_VALUES // given.numel(), 1)):
        among = torch.isin(folds, some)
        places, parts = (
            (known.items[among], folds[among] - some[0]),
            given.new_zeros(len(given), len(some), given.shape[1]),
        )
        parts[places] = given[places[0]]
        parts = diffuse(parts.flatten(1)).view_as(parts)
        total += parts.sum(1)
        own[among] = parts[places]
    usual = total[:, -1].median()
    return _opinion(
        "diffused", _averaged(total, usual), known, _averaged(total[known.items] - own, usual)
    )
