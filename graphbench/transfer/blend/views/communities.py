"""Who a node's neighbours are, as the principal components of the adjacency's rows."""

from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor

from graphbench.features.components import components, tf_idf
from graphbench.graph import Graph
from graphbench.transfer.blend.reading import width_for
from graphbench.transfer.blend.scene import Scene
from graphbench.transfer.blend.view import Design, View


@dataclass(frozen=True, kw_only=True)
class Communities(View):
    def designs(self, scene: Scene) -> dict[str, Design]:
        if not scene.has_edges or scene.level != "nodes":
            return {}
        width = width_for(scene.graph)
        rows = _components(scene, scene.graph, width)
        if not rows.shape[1]:
            return {}
        diffused = F.normalize(scene.diffused(rows[:, : width // 2].contiguous(), 0.1))
        found = {"neighbours": Design([rows]), "diffused": Design([diffused], self_trained=True)}
        sides = [_components(scene, side, width // 2) for side in scene.sides.values()]
        if sides := [each for each in sides if each.shape[1]]:
            found["in and out"] = Design(sides)
        return found


def _components(scene: Scene, graph: Graph, width: int) -> Tensor:
    """Neighbours are taken as words, so that a shared hub says little."""
    links = graph.adjacency.to_scipy(torch.ones(len(graph.adjacency.senders)))
    links.indices = scene.order.argsort().numpy()[links.indices]  # the random start goes by column
    return F.normalize(torch.from_numpy(components(tf_idf(links), width)))
