"""One job of `predict`: which graph, which kind of prediction, and with which model."""

from dataclasses import dataclass, replace

from graphbench.config.settings import EMBEDDING_KEYS, uses_only
from graphbench.data import Network
from graphbench.data.memory import InMemory
from graphbench.errors import GraphbenchError
from graphbench.experiment.job import Job
from graphbench.experiment.machine import machine_for
from graphbench.experiment.prediction.applying import apply
from graphbench.experiment.prediction.carrying import carry
from graphbench.experiment.prediction.fitting import fit
from graphbench.experiment.prediction.labelled_source import (
    blended_if_enough,
    prepared,
    with_recipe,
)
from graphbench.experiment.prediction.links import fit_links, suggest_links
from graphbench.experiment.prediction.prediction import Prediction
from graphbench.experiment.prediction.saved_model import SavedModel
from graphbench.experiment.preflight import attribute_notes, data_notes
from graphbench.ranges import Count, TwoOrMore
from graphbench.tasks.graph import GraphClassification
from graphbench.tasks.link import LinkPrediction
from graphbench.tasks.node import NodeClassification


@dataclass(frozen=True, kw_only=True)
class Predicting:
    model: str | None
    folds: TwoOrMore
    suggestions: Count

    def check(self, job: Job) -> dict[str, str]:
        """Returns the keys that have no effect, and why."""
        unused = {
            "task.": "predict learns from every label",
            "data.splits": "predict learns from every label",
            "data.label_time": "predict learns from every label",
            "suggestions": "it belongs to task=link",
        }
        if self.model is not None:
            return uses_only("a saved model", "data") | {"folds": "a saved model is not fitted"}
        if isinstance(job.task, LinkPrediction):
            idle = uses_only("predicting links", "data", "task", "probe", "seed") | unused
            del idle["suggestions"]
            return idle | {"folds": "predicting links hides edges once"}
        if not isinstance(job.task, NodeClassification | GraphClassification):
            raise GraphbenchError("predict takes task=node, task=graph or task=link.")
        job = with_recipe(job)
        job.check_scoring()
        if not job.model_settings.pretrains:
            unused["data.source"] = "pretrain=none trains nothing"
        keys = (*EMBEDDING_KEYS, "task", "probe", "controls")
        return job.unused() | uses_only("predict", *keys) | unused

    def __call__(self, job: Job) -> Prediction:
        target, *others = job.dataset.targets(job.settings.seed)
        if others:
            raise GraphbenchError(
                f"predict takes one graph, and there are {1 + len(others)}. Name it with "
                "data.target, or read a folder as one set of graphs with data.collection=true."
            )
        if self.model is None and not isinstance(job.task, LinkPrediction):
            job = with_recipe(job)
        if self.model is None and job.is_supervised:
            notes = job.dataset.notes()
            job, target, left_out = prepared(job, target)
            job, notes = blended_if_enough(job, target), [*notes, *left_out]
        elif not job.model_settings.pretrains:
            settings = replace(job.settings, corpus=None)
            notes = job.dataset.notes()
            job = replace(job, dataset=InMemory([target], [target]), settings=settings)
        else:
            notes = []
        with machine_for(job.settings, [target.graph]):
            prediction = self._predict(job, target)
        return replace(prediction, notes=[*notes, *data_notes(job), *prediction.notes])

    def _predict(self, job: Job, target: Network) -> Prediction:
        if self.model is not None:
            model = SavedModel.load(self.model, job.settings.config_dirs)
            if model.directed != target.graph.directed:
                raise GraphbenchError(
                    f"the model learned on {'a ' if model.directed else 'an un'}directed graph, "
                    f"and {target.name} was not read as one. "
                    f"Set data.directed={str(model.directed).lower()}."
                )
            if model.kind == "links":
                return suggest_links(model, target, self.suggestions)
            return apply(model, target, job.device)
        if isinstance(job.task, LinkPrediction):
            return fit_links(target, job.probe, job.settings.seed, self.suggestions)
        if job.transfer.uses_source_head:
            return carry(job, target, self.folds)
        only_graphs = target.labels is None and target.graph_labels is not None
        whole = only_graphs or isinstance(job.task, GraphClassification)
        prediction = fit(job, target, "graphs" if whole else "nodes", self.folds)
        notes = attribute_notes(job, [target], job.joined([target], rescale=False))
        return replace(prediction, notes=[*notes, *prediction.notes])
