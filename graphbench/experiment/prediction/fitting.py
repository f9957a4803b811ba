"""A model from every label, cross-validated beside its controls."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import product

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import one_hot

from graphbench.data import Labels, Network
from graphbench.data.network import UNLABELLED
from graphbench.encoders.means import Means
from graphbench.errors import GraphbenchError
from graphbench.experiment.checkpoint import Checkpoint
from graphbench.experiment.embedding import Level, pretrained
from graphbench.experiment.job import METHOD, Job
from graphbench.experiment.prediction import folds
from graphbench.experiment.prediction.prediction import Prediction, frame_of, keys_of
from graphbench.experiment.prediction.saved_model import Kind, SavedModel
from graphbench.experiment.prediction.scoring import MODEL, Scoring, learned_nothing
from graphbench.experiment.pretrained import Encoders, Pretraining
from graphbench.features import Inputs
from graphbench.features.attributes import Attributes
from graphbench.randomness import Stream
from graphbench.tasks import Predictor
from graphbench.tasks.calibration import Calibrated
from graphbench.tasks.heads import Head
from graphbench.tasks.items import anchors_of
from graphbench.tasks.labelled import Labelled
from graphbench.tasks.probes.two_views import Mixed, TwoViews, mix, weight_of
from graphbench.tasks.source_labels import SourceLabels
from graphbench.tasks.splits import Split, shuffled
from graphbench.training.parallel import parallel_map
from graphbench.transfer import Model
from graphbench.transfer.direct import Direct

# Known positives are set against a sample of the other items: this many each, and no fewer.
OTHERS_A_POSITIVE, FEWEST_OTHERS = 10, 2000
GRAPHS_A_STEP = 32


def fit(job: Job, target: Network, level: Level, count: int) -> Prediction:
    """`count` is the number of folds."""
    fitting = Fitting(job, target, level, pretrained(job, [target]))
    with Stream(job.settings.seed, "splits"):
        labels = fitting.labels
        items = fitting.order[torch.isin(fitting.order, labels.labelled)]
        groups = target.groups_at(level)
        tested = folds.testable(items, labels, groups)
        splits = folds.folds_of(items, tested, labels, groups, count) if len(tested) else []
        whole = folds.training_on(items, labels, items)

    held_out = fitting.cross_validate(splits)
    predictor, raw = fitting.fit(MODEL, whole)
    tested = torch.cat([split.test for split in splits]) if splits else tested
    truth = folds.subset(labels, tested)
    head = predictor.head
    if isinstance(head, Mixed):
        weight = 0.5
        if splits:
            weight = weight_of(held_out[MODEL], partial(_squared_error, head, truth))
            both = held_out.pop(MODEL)
            controls = {"features": mix(both, 0)} if job.settings.controls else {}
            held_out = {MODEL: mix(both, weight), **controls, **held_out}
        head, raw = replace(head, weight=weight), mix(raw, weight)
    if labels.kind != "numbers":
        heads = {name: _calibration(head, truth, scores) for name, scores in held_out.items()}
        held_out = {name: heads[name].probabilities(scores) for name, scores in held_out.items()}
        head = heads[MODEL] if splits else Calibrated.unfitted(head, raw, labels.kind == "classes")
    predictor = replace(predictor, head=head)

    names, directed = labels.classes, target.graph.directed
    model = SavedModel(
        fitting.kind, names, directed, predictor.head, level, predictor.encoder, fitting.checkpoint
    )
    predicted = predictor(fitting.graph).numpy()
    if fitting.kind == "positives" and splits:
        # The sampled items were trained on as negatives, which would hide the positives among them.
        predicted[tested] = held_out[MODEL]
    frame = frame_of(keys_of(target, level), model, predicted, fitting.given)
    given = len(fitting.given.labelled)
    summary = f"{len(frame):,} {level}, of which {given:,} had a label."
    prediction = Prediction(frame, model, summary, fitting.notes(items, tested))
    if not splits:
        return prediction

    scoring = Scoring.of(labels, tested, len(frame) - len(items), groups)
    scores = [each for name, rows in held_out.items() for each in scoring(name, rows.numpy())]
    scores += scoring.constant() if job.settings.controls else []
    if fitting.kind == "positives":
        scores = [each for each in scores if each.metric == "auroc"]
    if learned_nothing(scores):
        prediction.notes.append(
            "NOTHING WAS LEARNED that chance could not explain. Do not rely on these predictions; "
            "more labels or attributes may help. With few labels of a class, a real pattern can "
            "go unseen."
        )
    by = "" if groups is None else " by group"
    return replace(
        prediction,
        scores=scores,
        scored_on=f"{len(splits)}-fold cross-validation{by} on {len(tested):,} {level}",
        held_out=(held_out[MODEL].numpy(), truth),
    )


def _calibration(head: Head, truth: Labels, held_out: Tensor) -> Calibrated:
    plain = Calibrated.unfitted(head, held_out, truth.kind == "classes")
    return plain.fitted(held_out, truth.values)


def _squared_error(head: Head, truth: Labels, held_out: Tensor) -> float:
    if truth.kind == "numbers":
        return float((held_out[:, 0] - truth.values).square().mean())
    wanted = one_hot(truth.values, len(truth.classes)) if truth.kind == "classes" else truth.values
    said = _calibration(head, truth, held_out).probabilities(held_out)
    return float((said - wanted).square().nanmean())


@dataclass
class Fitting:
    job: Job
    target: Network
    level: Level
    checkpoint: Checkpoint

    def __post_init__(self) -> None:
        given = self.target.labels_at(self.level)
        if given is None or not len(given.labelled):
            raise GraphbenchError(
                self.target.unread_labels
                or f"{self.target.name} has no labels to learn from. Give data.labels=FILE, or a "
                "saved model as model=FILE. task=link suggests new edges without labels."
            )
        self.given, self.graph = given, self.target.graph.to(self.job.device)
        self.inputs = self.checkpoint.inputs()
        self.order = folds.canonical_order(self.graph, self.inputs(self.graph), self.level)

    @property
    def kind(self) -> Kind:
        is_single = self.given.kind == "classes" and (self.given.counts > 0).sum() == 1
        return "positives" if is_single else self.given.kind

    @property
    def has_two_views(self) -> bool:
        return isinstance(self.job.model.encoder, Means) and isinstance(self.job.transfer, Direct)

    @cached_property
    def labels(self) -> Labels:
        """What is trained on."""
        if self.kind != "positives":
            return self.given
        positives = self.given.labelled
        others = shuffled(self.order[~torch.isin(self.order, positives)])
        if not len(others):
            raise GraphbenchError(
                f"{self.target.name}: every label is the same, and none is left to rank. "
                "List only the known positives, or give two classes."
            )
        values = torch.full_like(self.given.values, UNLABELLED)
        values[others[: max(OTHERS_A_POSITIVE * len(positives), FEWEST_OTHERS)]] = 0
        values[positives] = 1
        return Labels(values, ("other", self.given.classes[int(self.given.counts.argmax())]))

    @cached_property
    def arms(self) -> dict[str, tuple[Model, Inputs]]:
        job, device, arms = self.job, self.job.device, {}
        sources = [self.target] if job.checkpoint else job.sources(job.settings.seed)
        for role, settings in job.arms().items():
            checkpoint = self.checkpoint
            if role == "features" and self.has_two_views:
                continue  # it is one of them
            if role != METHOD:
                graphs = [source.graph for source in sources]
                checkpoint = Encoders(job).get(
                    Pretraining(job, settings, sources, graphs, job.settings.seed)
                )
            model = replace(checkpoint.model(device), joined=self.checkpoint.joined)
            if role == METHOD and job.is_supervised and not job.checkpoint:
                model.source = SourceLabels.of(sources, job.source_level)
            arms[MODEL if role == METHOD else role] = model, self.inputs
        readers = tuple(each for each in self.inputs.features if isinstance(each, Attributes))
        columns = self.inputs.columns
        if job.settings.controls and columns and columns.count and readers != self.inputs.features:
            alone = Inputs(readers, columns)
            encoder = Means(alone(self.graph).shape[1], hops=0, pooling="mean").to(device)
            with Stream(job.settings.seed, "fitting"):
                encoder.fit(self.graph, alone(self.graph))
            arms["attributes"] = Model(encoder, joined=self.checkpoint.joined), alone
        return arms

    def fit(self, arm: str, split: Split) -> tuple[Predictor, Tensor]:
        """With its scores of the split's test items."""
        job, labels = self.job, self.labels
        problem = Labelled(
            self.graph,
            self.level,
            anchors_of(self.target.graph, self.level),
            labels,
            [split],
            job.settings.seed,
            labels.values[labels.labelled],
            GRAPHS_A_STEP if self.level == "graphs" else None,
        )
        model, inputs = self.arms[arm]
        probe = job.probe
        if arm == MODEL and self.has_two_views:
            assert isinstance(model.encoder, Means)
            probe = TwoViews(probe, model.encoder.own_width)
        (predictor,) = job.transfer.fit(model, problem, inputs, probe)
        return predictor, torch.from_numpy(problem.predict(predictor, split.test))

    def cross_validate(self, splits: list[Split]) -> dict[str, Tensor]:
        """Each arm's scores of the folds' test items, one fold after another."""
        work = list(product(self.arms, splits))
        found = iter(parallel_map(lambda each: self.fit(*each)[1].numpy(), work, "folds"))
        return {
            arm: torch.from_numpy(np.concatenate([next(found) for _ in splits]))
            for arm in (self.arms if splits else ())
        }

    def notes(self, items: Tensor, tested: Tensor) -> list[str]:
        notes = []
        if self.kind == "positives":
            notes.append(
                "The labels are all of one class, so the rest are ranked by their likeness to it. "
                "The scores are no probabilities, and AUROC counts all the rest as negatives."
            )
        elif len(tested) and len(items) < len(self.order):
            notes.append(
                f"All this assumes that the labelled {self.level} are typical of the rest."
            )
        if not len(tested):
            notes.append(
                "Quality cannot be estimated from so few labels, and no probability is calibrated. "
                "That needs two classes with two labels each, or ten labels of another kind."
            )
        elif lone := len(items) - len(tested):
            notes.append(
                f"Classes with a single label ({lone}) are predicted, but not in the scores."
            )
        return notes
