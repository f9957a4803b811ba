"""What a labelled source predicts for the target, before it sees any of the target's labels."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import torch

from graphbench.features.aligned import Aligned
from graphbench.objectives.supervised import Supervised
from graphbench.ranges import CountOrZero
from graphbench.transfer.blend.known import Known
from graphbench.transfer.blend.regression import AS_THEY_ARE
from graphbench.transfer.blend.scene import Scene
from graphbench.transfer.blend.view import Design, Opinion, View
from graphbench.transfer.carrying.carried import Reader
from graphbench.transfer.carrying.carrier import unit
from graphbench.transfer.zero_shot import source_head


@dataclass(frozen=True, kw_only=True)
class SourcePredictions(View):
    carries_over = transferred = True

    rounds: CountOrZero

    def designs(self, scene: Scene) -> dict[str, Design]:
        given = scene.transferred
        assert given is not None
        objective, carrier = given.model.objective, source_head(given.model)
        if not isinstance(objective, Supervised) or carrier is None:
            return {}
        aligned = any(isinstance(each, Aligned) for each in given.inputs.features)
        if aligned or objective.level != scene.level or not {*carrier.names} & {*given.classes}:
            return {}
        reader = Reader(given.inputs, replace(given.model, joined=None).deployed(), scene.level)
        views, _ = reader.views([given.graph], carrier.is_word)
        carrier = carrier.for_classes(given.classes).self_trained(views, self.rounds)
        scores = unit(carrier.scores(views)).astype(np.float32)
        return {"predictions": Design([torch.from_numpy(scores)])}

    def fit(self, scene: Scene, known: Known) -> Iterator[Opinion]:
        for name, design in self.designs_of(scene).items():
            yield Opinion(name, design, AS_THEY_ARE, design.rows(known.items[known.taught]))
