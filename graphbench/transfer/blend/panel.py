"""Every view's opinions on one set of labels, and blends of them."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import torch
from torch import Tensor

from graphbench.errors import GraphbenchError
from graphbench.tasks.heads import Head
from graphbench.tasks.kinds import Examples
from graphbench.training.progress import progress
from graphbench.transfer.blend.known import Known
from graphbench.transfer.blend.scene import Scene
from graphbench.transfer.blend.statistics import Evidence
from graphbench.transfer.blend.view import Design, Opinion, View
from graphbench.transfer.blend.weights import Weighing, weights_of

GROUP_FOLDS = 3


@dataclass(frozen=True)
class Part:
    view: str
    design: str
    head: Head
    weight: float  # of the head's scores as they come
    share: float  # of all the weights, once the scores are equally large


@dataclass(frozen=True)
class Mixture:
    """A fitted blend. Where its views carry over, it holds nothing of the graph."""

    parts: list[Part]
    link: Head

    def scores(self, designs: list[Design], items: Tensor) -> Tensor:
        """`designs` are those of the parts."""
        pairs = zip(self.parts, designs, strict=True)
        return self.link(torch.stack([p.weight * d.scores(p.head, items) for p, d in pairs]).sum(0))

    def on(self, scene: Scene, views: Mapping[str, View]) -> Tensor:
        """The scores of every item of any scene."""
        designs = [views[part.view].designs_of(scene).get(part.design) for part in self.parts]
        if lacking := [p.view for p, d in zip(self.parts, designs, strict=True) if d is None]:
            raise GraphbenchError(
                f"the model uses the view '{lacking[0]}', which this graph cannot give. "
                "It needs edges and attributes like those that it learned on."
            )
        return self.scores(list(filter(None, designs)), torch.arange(len(scene.order)))

    @property
    def shares(self) -> dict[str, float]:
        """By view."""
        found: dict[str, float] = defaultdict(float)
        for part in self.parts:
            found[part.view] += part.share
        return dict(found)

    def state(self) -> dict[str, Any]:
        parts = [vars(part) | {"head": part.head.state()} for part in self.parts]
        return {"parts": parts, "link": self.link.state()}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        parts = [Part(**p | {"head": Head.from_state(p["head"])}) for p in state["parts"]]
        return cls(parts, Head.from_state(state["link"]))


@dataclass(frozen=True)
class Panel:
    views: Mapping[str, View]
    opinions: list[tuple[str, Opinion]]  # each with its view's name
    known: Known
    evidence: Evidence

    @classmethod
    def of(
        cls, views: Mapping[str, View], scene: Scene, known: Known, groups: Tensor | None = None
    ) -> Self:
        opinions = _opinions(views, scene, known)
        if not opinions:
            raise GraphbenchError(
                "no view has anything to learn from. The graph needs edges or attributes."
            )
        wanted = len(known.items[known.taught]), known.width
        for name, each in opinions:
            if each.held_out.shape != wanted or not each.held_out.isfinite().all():
                raise GraphbenchError(
                    f"the view '{name}' must give finite held-out scores of shape {list(wanted)}."
                )
        if groups is not None:
            opinions = _by_group(opinions, views, scene, known, groups[known.items])
        return cls(
            views, opinions, known, Evidence.of([each for _, each in opinions], scene, known)
        )

    @property
    def names(self) -> list[str]:
        return [f"{view}: {each.name} {each.variant}".strip() for view, each in self.opinions]

    def only(self, wanted: Callable[[View], bool]) -> "Panel | None":
        kept = [index for index, (name, _) in enumerate(self.opinions) if wanted(self.views[name])]
        if not kept:
            return None
        opinions = [self.opinions[index] for index in kept]
        return Panel(self.views, opinions, self.known, self.evidence.only(torch.tensor(kept)))

    def scores(self, items: Tensor) -> Tensor:
        """[opinions, items, outputs], each opinion's at a size of 1."""
        scores = torch.stack([each.design.scores(each.head, items) for _, each in self.opinions])
        return scores / self.evidence.sizes[:, None, None]

    def mixed(self, how: Weighing, checked: Examples | None = None) -> tuple[Mixture, list[Design]]:
        """With its parts' designs. `checked` are further labels that only weigh the opinions."""
        known, evidence = self.known, self.evidence
        scores, labels = evidence.held_out[:, known.trusted], known.labels[known.trusted]
        if checked is not None and len(checked.rows):
            scores = torch.cat([scores, self.scores(checked.rows)], dim=1)
            labels = torch.cat([labels, checked.labels])
        weights, offsets = weights_of(self.names, evidence, known, scores, labels, how)
        shares, factors = (weights / weights.sum()).tolist(), (weights / evidence.sizes).tolist()
        used = [each for each in zip(self.opinions, factors, shares, strict=True) if each[2] > 0]
        parts = [Part(view, o.name, o.head, weight, share) for (view, o), weight, share in used]
        return Mixture(parts, known.link(offsets)), [opinion.design for (_, opinion), *_ in used]


def _opinions(views: Mapping[str, View], scene: Scene, known: Known) -> list[tuple[str, Opinion]]:
    names = progress(views, "views", after_seconds=2)
    return [(name, each) for name in names for each in views[name].fit(scene, known)]


def _by_group(
    opinions: list[tuple[str, Opinion]],
    views: Mapping[str, View],
    scene: Scene,
    known: Known,
    groups: Tensor,
) -> list[tuple[str, Opinion]]:
    """With whole groups held out, or a view that only recognises a group would get the weight."""
    numbers = groups.unique(return_inverse=True)[1]
    if numbers.max() == 0:
        return opinions
    folds, taught = numbers % GROUP_FOLDS, known.items[known.taught]
    held_out = {(name, o.name, o.variant): torch.zeros_like(o.held_out) for name, o in opinions}
    for fold in folds[known.taught].unique():
        rest, held = folds != fold, folds[known.taught] == fold
        for name, o in _opinions(
            views, scene, Known(known.items[rest], known.labels[rest], known.kind)
        ):
            if (rows := held_out.get((name, o.name, o.variant))) is not None:
                rows[held] = o.design.scores(o.head, taught[held]).to(rows)
    return [(name, replace(o, held_out=held_out[name, o.name, o.variant])) for name, o in opinions]
