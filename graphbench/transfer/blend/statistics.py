"""What the mixer is told about each opinion. Every figure means the same in any graph."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor

from graphbench.transfer.blend.known import Known
from graphbench.transfer.blend.scene import Scene
from graphbench.transfer.blend.view import Opinion

PROBED = 1500
COUNT = 20  # of an opinion's statistics


@dataclass(frozen=True)
class Evidence:
    """By opinion. The scores are brought to a size of 1."""

    sizes: Tensor  # what they were divided by
    held_out: Tensor  # [opinions, taught items, outputs]
    probed: Tensor  # [opinions, some random items, outputs]
    statistics: Tensor  # [opinions, COUNT]
    # [2, opinions, opinions]: how two opinions correlate on one item, and on linked ones
    agreement: Tensor

    @classmethod
    def of(cls, opinions: Sequence[Opinion], scene: Scene, known: Known) -> Self:
        items, partners = scene.cached("probed", lambda: _probed(scene))
        both, places = torch.cat([items, partners]).unique(return_inverse=True)
        scores = torch.stack([each.design.scores(each.head, both) for each in opinions])
        held_out = torch.stack([each.held_out.float() for each in opinions])
        # A fit is too sure of the items that it was taught, so they get their held-out scores.
        taught = known.items[known.taught]
        among = torch.isin(taught, both)
        scores[:, torch.searchsorted(both, taught[among])] = held_out[:, among]
        sizes = scores.square().mean((1, 2)).sqrt()
        sizes = torch.where(sizes > 1e-12, sizes, torch.inf)
        scores, held_out = scores / sizes[:, None, None], held_out / sizes[:, None, None]

        own, theirs = scores[:, places].chunk(2, dim=1)
        first, second = _directions(own), _directions(theirs)
        linked = first @ second.T * (scene.has_edges and scene.level == "nodes")
        agreement = torch.stack([first @ first.T, (linked + linked.T) / 2])
        columns = [
            agreement[1].diagonal(),
            *_shape(own),
            *_success(held_out[:, known.trusted], known.targets[known.trusted]),
            *(torch.full_like(sizes, each) for each in _context(scene, known)),
        ]
        return cls(sizes, held_out, own, torch.stack(columns, dim=1).nan_to_num(), agreement)

    def only(self, kept: Tensor) -> "Evidence":
        agreement = self.agreement[:, kept][:, :, kept]
        by_opinion = self.sizes, self.held_out, self.probed, self.statistics
        sizes, held_out, probed, statistics = (each[kept] for each in by_opinion)
        return Evidence(sizes, held_out, probed, statistics, agreement)


def _probed(scene: Scene) -> tuple[Tensor, Tensor]:
    """Some items, and for each a neighbour, or itself if it has none."""
    items, adjacency = scene.sample[:PROBED], scene.graph.adjacency
    if scene.level != "nodes" or not scene.has_edges:
        return items, items
    # The next neighbour in the scene's order is a random one, whatever the ids are.
    place, size = scene.order.argsort(), len(scene.order)
    owner, entries = adjacency.edges_of(items)
    ahead = (place[adjacency.senders[entries]] - place[items][owner]) % size
    nearest = torch.zeros_like(items).scatter_reduce(0, owner, ahead, "amin", include_self=False)
    return items, scene.order[(place[items] + nearest) % size]


def _directions(scores: Tensor) -> Tensor:
    return torch.nn.functional.normalize((scores - scores.mean(1, keepdim=True)).flatten(1))


def _with_two_sides(scores: Tensor) -> Tensor:
    """A single number is read as the two classes high and low."""
    return torch.cat([scores, -scores], dim=-1) if scores.shape[-1] == 1 else scores


def _shape(scores: Tensor) -> list[Tensor]:
    """Whether the scores fall into clear groups of fair sizes, as true classes would."""
    scores = _with_two_sides(scores)
    classes, lengths = scores.shape[2], scores.square().mean(2)
    best, chosen = scores.topk(2)
    shares = torch.nn.functional.one_hot(chosen[..., 0], classes).float().mean(1)
    covariance = scores.mT @ scores / (scores.shape[1] * classes)
    return [
        best[..., 0].mean(1) / math.sqrt(2 * math.log(classes)),
        (best[..., 0] - best[..., 1]).mean(1),
        torch.special.entr(shares).sum(1) / math.log(classes),
        lengths.sqrt().mean(1),
        lengths.square().mean(1).log1p(),
        1 / (covariance.square().sum((1, 2)) * (classes - 1) + 1e-2),  # the share of a full rank
        scores.mean(1).square().mean(1).sqrt(),
    ]


def _success(held_out: Tensor, targets: Tensor) -> list[Tensor]:
    """How well the held-out scores fit their labels, shrunk where those are few."""
    count = len(targets)
    if not count:
        return list(torch.zeros(4, len(held_out)))
    held_out, targets = _with_two_sides(held_out), _with_two_sides(targets)
    products = (held_out * targets).mean(2) / targets.square().mean().sqrt()
    right = (held_out.argmax(2) == targets.argmax(1)).float().mean(1) - 1 / targets.shape[1]
    correlation = products.mean(1) / held_out.square().mean((1, 2)).sqrt().clamp(min=0.1)
    sureness = products.sum(1) / (products.square().sum(1) + 1).sqrt()
    trust = count / (count + 10)
    return [trust * products.mean(1), trust * correlation, trust * right, sureness.asinh() / 2]


def _context(scene: Scene, known: Known) -> list[float]:
    count, classes = len(known.items), max(known.width, 2)
    degrees = scene.graph.degree.float().log1p()
    return [
        math.log(min(max(count / classes, 1), 200)) / 2,
        len(known.trusted) / len(known.items[known.taught]),
        math.log(min(classes, 20)) / 2,
        count / len(scene.order),
        min(float(degrees.mean()), 4) / 2,
        float(degrees.std(correction=0)),
        float(scene.is_wide),
        float(scene.attributes.shape[1] > 0),
    ]
