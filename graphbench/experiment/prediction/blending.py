"""`predict` by the blend. Its views are fitted once a fold, and most arms only mix them anew."""

from dataclasses import dataclass, replace
from functools import cached_property

import torch
from torch import Tensor

from graphbench.errors import GraphbenchError
from graphbench.experiment.prediction.learner import SAVED, Learned, Learner
from graphbench.experiment.prediction.saved_blend import SavedBlend
from graphbench.experiment.prediction.saved_model import SavedModel
from graphbench.experiment.prediction.scoring import MODEL
from graphbench.graph import Graph
from graphbench.report.shares import shares_text
from graphbench.tasks.splits import Split
from graphbench.transfer.blend.mode import Blend
from graphbench.transfer.blend.panel import Panel
from graphbench.transfer.blend.scene import Scene


@dataclass
class Blending(Learner):
    blend: Blend

    def prepare(self) -> None:
        for scene in filter(None, (self._scene, self._unlinked)):
            for view in self.blend.views.values():
                view.designs_of(scene)

    def held_out(self, split: Split) -> dict[str, Tensor]:
        panel = self.blend.panel(self._scene, self.problem, split)
        arms = {MODEL: panel}
        if any(not self.blend.views[name].carries_over for name, _ in panel.opinions):
            arms[SAVED] = _carried(panel)
        own = panel.only(lambda view: not view.transferred)
        if self.job.settings.controls and own and len(own.opinions) < len(panel.opinions):
            arms[self.blend.control] = own
        if self._unlinked:
            arms["attributes"] = self.blend.panel(self._unlinked, self.problem, split)
        mixed = {arm: each.mixed(self.blend.weights) for arm, each in arms.items()}
        return {
            arm: mixture.scores(designs, split.test) for arm, (mixture, designs) in mixed.items()
        }

    def learn(self, whole: Split, empty: SavedModel) -> Learned:
        scene = self._scene
        panel = self.blend.panel(scene, self.problem, whole)
        mixture, designs = panel.mixed(self.blend.weights)
        carried, _ = _carried(panel).mixed(self.blend.weights)
        views = {name: self.job.settings.transfer["views"][name] for name in carried.shares}
        assert scene.transferred is not None
        model = replace(
            empty,
            encoder=scene.transferred.model.deployed(),
            blend=SavedBlend(views, scene.reading, carried),
        )
        notes = [f"The views that carried the predictions: {shares_text(mixture.shares)}."]
        if mixture.shares.keys() - carried.shares.keys():
            notes.append(
                "The saved model has only the views that hold in another graph: "
                f"{shares_text(carried.shares)}."
            )
        return Learned(mixture.scores(designs, torch.arange(len(scene.order))), model, notes)

    @cached_property
    def _scene(self) -> Scene:
        model = self.checkpoint.model(self.job.device)
        return self.blend.scene(model, self.problem, self.checkpoint.inputs())

    @cached_property
    def _unlinked(self) -> Scene | None:
        """The same nodes without their edges, for the control that has only attributes."""
        scene = self._scene
        if not (self.job.settings.controls and scene.has_edges and scene.attributes.shape[1]):
            return None
        graph = scene.graph
        none = Graph.from_edges([], [], graph.num_nodes).adjacency
        graph = replace(graph, adjacency=none, edge_list=None, edge_tags=None)
        unlinked = Scene(graph, scene.level, replace(scene.reading, flows=()))
        unlinked.shared.update(attributes=scene.shared["attributes"], order=scene.order)
        return unlinked


def _carried(panel: Panel) -> Panel:
    if (carried := panel.only(lambda view: view.carries_over)) is None:
        raise GraphbenchError(
            "transfer.views: none of these holds in another graph, so no model can be saved. "
            "Keep structure, attributes or trees among them."
        )
    return carried
