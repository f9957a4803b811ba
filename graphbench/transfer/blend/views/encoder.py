"""The frozen encoder's vectors."""

from dataclasses import dataclass, replace

from graphbench.encoders.frozen import Frozen
from graphbench.encoders.identity import Identity
from graphbench.transfer.blend.scene import Scene
from graphbench.transfer.blend.view import Design, View


@dataclass(frozen=True, kw_only=True)
class FrozenEncoder(View):
    carries_over = transferred = True

    def designs(self, scene: Scene) -> dict[str, Design]:
        given = scene.transferred
        assert given is not None
        if isinstance(given.model.encoder, Identity):
            return {}
        # The other views have the attributes that would be joined to its output.
        encoder = Frozen(replace(given.model, joined=None).deployed())
        embed = encoder.graphs if scene.level == "graphs" else encoder.nodes
        z = embed(given.graph, given.inputs(given.graph)).float().cpu()
        return {"plain": Design([z]), "curved": Design([z], standardise=True, curved=True)}
