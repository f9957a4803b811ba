"""The part of a blend that holds in another graph."""

import json
from dataclasses import dataclass
from typing import Any, Self

import torch
from torch import Tensor

from graphbench.config.components import views_of
from graphbench.config.settings import Spec
from graphbench.experiment.checkpoint import require_known_classes
from graphbench.tasks.items import Level
from graphbench.transfer.blend.panel import Mixture
from graphbench.transfer.blend.reading import Reading
from graphbench.transfer.blend.scene import Scene, Transferred


@dataclass(frozen=True)
class SavedBlend:
    views: dict[str, Spec]
    reading: Reading
    mixture: Mixture

    def scores(self, given: Transferred, level: Level) -> Tensor:
        scene = Scene(given.graph.to(torch.device("cpu")), level, self.reading, given)
        return self.mixture.on(scene, views_of(dict(self.views)))

    def state(self) -> dict[str, Any]:
        parts = {"reading": self.reading.state(), "mixture": self.mixture.state()}
        return {"views": json.dumps(self.views), **parts}

    @classmethod
    def from_state(cls, state: dict[str, Any], config_dirs: tuple[str, ...]) -> Self:
        views = json.loads(state["views"])
        require_known_classes(views.values(), ("transfer",), config_dirs)
        return cls(
            views, Reading.from_state(state["reading"]), Mixture.from_state(state["mixture"])
        )
