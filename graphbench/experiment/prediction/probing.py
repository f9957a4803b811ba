"""`predict` by a probe or by fine-tuning."""

from dataclasses import dataclass, replace
from functools import cached_property

import torch
from torch import Tensor

from graphbench.data import Network
from graphbench.encoders.identity import Identity
from graphbench.experiment.job import METHOD
from graphbench.experiment.prediction.learner import Learned, Learner
from graphbench.experiment.prediction.saved_model import SavedModel
from graphbench.experiment.prediction.scoring import MODEL
from graphbench.experiment.pretrained import Encoders, Pretraining
from graphbench.features import Inputs
from graphbench.features.attributes import Attributes
from graphbench.tasks import Predictor
from graphbench.tasks.source_labels import SourceLabels
from graphbench.tasks.splits import Split
from graphbench.transfer import Model


@dataclass
class Probing(Learner):
    target: Network

    def prepare(self) -> None:
        for _, inputs in self._arms.values():
            inputs(self.problem.graph)

    def held_out(self, split: Split) -> dict[str, Tensor]:
        problem = replace(self.problem, splits=[split])
        return {
            arm: torch.from_numpy(problem.predict(self._fit(arm, split), split.test))
            for arm in self._arms
        }

    def learn(self, whole: Split, empty: SavedModel) -> Learned:
        predictor = self._fit(MODEL, whole)
        model = replace(empty, head=predictor.head, encoder=predictor.encoder)
        return Learned(predictor(self.problem.graph), model)

    def _fit(self, arm: str, split: Split) -> Predictor:
        (model, inputs), problem = self._arms[arm], replace(self.problem, splits=[split])
        return self.job.transfer.fit(model, problem, inputs, self.job.probe)[0]

    @cached_property
    def _arms(self) -> dict[str, tuple[Model, Inputs]]:
        job, device, inputs, arms = self.job, self.job.device, self.checkpoint.inputs(), {}
        sources = [self.target] if job.checkpoint else job.sources(job.settings.seed)
        for role, settings in job.arms().items():
            checkpoint = self.checkpoint
            if role != METHOD:
                graphs = [source.graph for source in sources]
                checkpoint = Encoders(job).get(
                    Pretraining(job, settings, sources, graphs, job.settings.seed)
                )
            model = replace(checkpoint.model(device), joined=self.checkpoint.joined)
            if role == METHOD and job.is_supervised and not job.checkpoint:
                model.source = SourceLabels.of(sources, job.source_level)
            arms[MODEL if role == METHOD else role] = model, inputs
        readers = tuple(each for each in inputs.features if isinstance(each, Attributes))
        columns = inputs.columns
        if job.settings.controls and columns and columns.count and readers != inputs.features:
            alone = Inputs(readers, columns)
            encoder = Identity(alone(self.problem.graph).shape[1], pooling="mean").to(device)
            arms["attributes"] = Model(encoder, joined=self.checkpoint.joined), alone
        return arms
