"""A node's place in the structure, and the direction, values and times of its edges."""

from dataclasses import dataclass

from graphbench.features.structure import PROFILE_WIDTH
from graphbench.transfer.blend.scene import Scene
from graphbench.transfer.blend.view import Design, View


@dataclass(frozen=True, kw_only=True)
class Structure(View):
    carries_over = True

    def designs(self, scene: Scene) -> dict[str, Design]:
        if not scene.has_edges:
            return {}
        own, around = (scene.of_items(scene.structure(hops)) for hops in (0, 1))
        found = {
            "plain": Design([own], standardise=True, self_trained=True),
            "curved": Design([own], standardise=True, curved=True),
            "with the neighbours'": Design([own, around], standardise=True, curved=True),
        }
        if own.shape[1] > PROFILE_WIDTH:
            found["flows"] = Design([own[:, PROFILE_WIDTH:]], standardise=True)
        return found
