"""The source's head on the target, as it is (zero-shot) or adapted there (self-train)."""

from dataclasses import dataclass, replace

import torch

from graphbench.data import Labels
from graphbench.data.network import UNLABELLED
from graphbench.errors import GraphbenchError
from graphbench.features import Inputs
from graphbench.objectives.supervised import Supervised
from graphbench.ranges import CountOrZero
from graphbench.tasks import Predictor, Problem, Task
from graphbench.tasks.graph import GraphClassification
from graphbench.tasks.heads import Head
from graphbench.tasks.labelled import Labelled
from graphbench.tasks.node import NodeClassification
from graphbench.tasks.probes import Probe
from graphbench.transfer.base import FINE_TUNING_ONLY, Transfer
from graphbench.transfer.carrying.carried import Reader
from graphbench.transfer.carrying.carrier import Carrier, learn
from graphbench.transfer.carrying.views import Views
from graphbench.transfer.pretraining import Model


def source_head(model: Model) -> Carrier | None:
    if not isinstance(model.objective, Supervised) or model.objective.source_head is None:
        return None
    head = Head.from_state(model.objective.source_head)
    assert isinstance(head, Carrier)
    return head


@dataclass(frozen=True, kw_only=True)
class ZeroShot(Transfer):
    control = "no source"
    uses_source_head = True

    @property
    def uses_target_labels(self) -> bool:
        return False

    def check(self, task: Task, probe: Probe) -> None:
        if not isinstance(task, NodeClassification | GraphClassification):
            raise GraphbenchError("a source's head predicts classes. Use task=node or task=graph.")

    def unused(self, task: Task, probe: Probe) -> dict[str, str]:
        unused = {} if task.has_folds else {"probe": "the source's head takes its place"}
        if not self.uses_target_labels:
            unused["task.shots"] = (
                "only transfer=self-train transfer.target_labels=true uses the target's labels"
            )
        return unused | FINE_TUNING_ONLY

    def adapted(self, carrier: Carrier, views: Views, known: Labels | None = None) -> Carrier:
        return carrier

    def with_labels(self, carrier: Carrier, views: Views, known: Labels, seed: int) -> Carrier:
        return carrier.with_labels(views, known, 0, seed)

    def fit(self, model: Model, problem: Problem, inputs: Inputs, probe: Probe) -> list[Predictor]:
        assert isinstance(problem, Labelled)
        labels, carrier = problem.labels, source_head(model)
        # The source's head has no weights for attributes that only the target has.
        encoder = self.copy_of(replace(model, joined=None)).deployed()
        reader = Reader(inputs, encoder, problem.level)
        views, is_word = reader.views([problem.graph], None if carrier is None else carrier.is_word)
        seen = problem.graph, views
        if carrier is not None:
            carrier = self.adapted(carrier.for_classes(labels.classes), views)
            if not self.uses_target_labels:
                return [reader.predictor(carrier, seen)] * len(problem.splits)

        predictors = []
        for split in problem.splits:
            values = torch.full_like(labels.values, UNLABELLED)
            values[split.known] = labels.values[split.known]
            known = replace(labels, values=values)
            if carrier is None:
                fitted = self.adapted(learn(views, is_word, known, problem.seed)[0], views, known)
            else:
                fitted = self.with_labels(carrier, views, known, problem.seed)
            predictor = reader.predictor(fitted, seen)
            predictors.append(replace(predictor, saw_validation=split.probe_uses_valid))
        return predictors


@dataclass(frozen=True, kw_only=True)
class SelfTrain(ZeroShot):
    rounds: CountOrZero
    target_labels: bool

    @property
    def uses_target_labels(self) -> bool:
        return self.target_labels

    def adapted(self, carrier: Carrier, views: Views, known: Labels | None = None) -> Carrier:
        return carrier.self_trained(views, self.rounds, known)

    def with_labels(self, carrier: Carrier, views: Views, known: Labels, seed: int) -> Carrier:
        return carrier.with_labels(views, known, self.rounds, seed)
