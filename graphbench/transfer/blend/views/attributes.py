"""A node's own attributes, and those around it."""

from dataclasses import dataclass

from torch import Tensor

from graphbench.graph.propagation import smooth
from graphbench.transfer.blend.reading import NARROW
from graphbench.transfer.blend.scene import Scene
from graphbench.transfer.blend.view import Design, View

LEADING, DEEP = 24, 64  # components
MOST_HOPS = 6


@dataclass(frozen=True, kw_only=True)
class OwnAttributes(View):
    carries_over = True

    def designs(self, scene: Scene) -> dict[str, Design]:
        if not scene.attributes.shape[1]:
            return {}
        x = scene.of_items(scene.attributes)
        if scene.is_wide:
            second = {"leading": Design([scene.comparable(x[:, :LEADING])])}
        else:
            second = {"curved": Design([x], curved=True)}
        return {"plain": Design([x], self_trained=True), **second}


@dataclass(frozen=True, kw_only=True)
class SmoothedAttributes(View):
    carries_over = True

    def designs(self, scene: Scene) -> dict[str, Design]:
        x, graph = scene.attributes, scene.graph
        if not x.shape[1] or not scene.has_edges:
            return {}

        def design(*blocks: Tensor, self_trained: bool = False) -> Design:
            return Design(list(map(scene.of_items, blocks)), self_trained=self_trained)

        unit = scene.comparable
        diffused = unit(scene.diffused(x, 0.1))
        found = {
            "beside the mean": design(x, unit(scene.means(1)), self_trained=True),
            "two hops away": design(unit(scene.means(2))),
            "two steps": design(unit(smooth(graph, smooth(graph, x))), self_trained=True),
            "diffused": design(diffused, self_trained=True),
        }
        if scene.is_wide:
            found["far"] = design(unit(scene.diffused(diffused[:, :DEEP].contiguous(), 0.05)))
        else:
            hops = min(max(NARROW // x.shape[1], 2), MOST_HOPS)
            found["each hop"] = design(*map(scene.means, range(1 + hops)))
        if sides := [unit(scene.mean(x, side)) for side in scene.sides.values()]:
            found["in and out"] = design(x, *sides)
        return found
