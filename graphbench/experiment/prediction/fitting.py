"""A model from every label, cross-validated beside its controls."""

from dataclasses import dataclass, replace
from functools import cached_property

import torch
from torch import Tensor

from graphbench.data import Labels, Network
from graphbench.data.network import UNLABELLED
from graphbench.errors import GraphbenchError
from graphbench.experiment.checkpoint import Checkpoint
from graphbench.experiment.embedding import Level, pretrained
from graphbench.experiment.job import Job
from graphbench.experiment.prediction import folds
from graphbench.experiment.prediction.blending import Blending
from graphbench.experiment.prediction.learner import SAVED, Learner
from graphbench.experiment.prediction.prediction import Prediction, frame_of, keys_of
from graphbench.experiment.prediction.probing import Probing
from graphbench.experiment.prediction.saved_model import Kind, SavedModel
from graphbench.experiment.prediction.scoring import MODEL, Scoring, learned_nothing
from graphbench.randomness import Stream
from graphbench.tasks.calibration import Calibrated
from graphbench.tasks.heads import Layers
from graphbench.tasks.items import anchors_of, canonical_order
from graphbench.tasks.labelled import Labelled
from graphbench.tasks.splits import shuffled
from graphbench.training.parallel import parallel_map
from graphbench.transfer.blend.mode import Blend

# Known positives are set against a sample of the other items: this many each, and no fewer.
OTHERS_A_POSITIVE, FEWEST_OTHERS = 10, 2000
GRAPHS_A_STEP = 32


def fit(job: Job, target: Network, level: Level, count: int) -> Prediction:
    """`count` is the number of folds."""
    fitting, groups = (
        Fitting(job, target, level, pretrained(job, [target])),
        target.groups_at(level),
    )
    with Stream(job.settings.seed, "splits"):
        labels = fitting.labels
        items = fitting.order[torch.isin(fitting.order, labels.labelled)]
        tested = folds.testable(items, labels, groups)
        splits = folds.folds_of(items, tested, labels, groups, count) if len(tested) else []
        whole = folds.training_on(items, labels, items)
    tested = torch.cat([split.test for split in splits]) if splits else tested
    truth = folds.subset(labels, tested)

    learner = fitting.learner()
    learner.prepare()
    by_fold = parallel_map(learner.held_out, splits, "folds")
    arms = by_fold[0] if splits else ()
    held_out = {arm: torch.cat([fold[arm] for fold in by_fold]) for arm in arms}
    about = fitting.kind, labels.classes, target.graph.directed
    learned = learner.learn(
        whole, SavedModel(*about, Layers([], []), level, None, fitting.checkpoint)
    )
    model, predicted = learned.model, learned.scores
    if labels.kind != "numbers":
        plain = Calibrated.unfitted(model.head, predicted, labels.kind == "classes")
        heads = {MODEL: plain} | {arm: plain.fitted(s, truth.values) for arm, s in held_out.items()}
        held_out = {arm: heads[arm].probabilities(scores) for arm, scores in held_out.items()}
        model = replace(model, head=heads.get(SAVED, heads[MODEL]))
        predicted = heads[MODEL].probabilities(predicted)
    if fitting.kind == "positives" and splits:
        # The sampled items were trained on as negatives, which would hide the positives among them.
        predicted[tested] = held_out[MODEL]

    frame = frame_of(keys_of(target, level), model, predicted.numpy(), fitting.given)
    summary = f"{len(frame):,} {level}, of which {len(fitting.given.labelled):,} had a label."
    notes = [*learned.notes, *fitting.notes(items, tested)]
    if not splits:
        return Prediction(frame, model, summary, notes)

    scoring = Scoring.of(labels, tested, len(frame) - len(items), groups)
    scores = [each for name, rows in held_out.items() for each in scoring(name, rows.numpy())]
    scores += scoring.constant() if job.settings.controls else []
    if fitting.kind == "positives":
        scores = [each for each in scores if each.metric == "auroc"]
    if learned_nothing(scores):
        notes.append(
            "NOTHING WAS LEARNED that chance could not explain. Do not rely on these predictions; "
            "more labels or attributes may help. With few labels of a class, a real pattern can "
            "go unseen."
        )
    saved = SAVED if SAVED in held_out else MODEL
    model = replace(model, quality=[each for each in scores if each.model == saved])
    by = "" if groups is None else " by group"
    scored_on = f"{len(splits)}-fold cross-validation{by} on {len(tested):,} {level}"
    return Prediction(
        frame, model, summary, notes, scores, scored_on, (held_out[MODEL].numpy(), truth)
    )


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
        self.order = canonical_order(self.graph, self.checkpoint.inputs()(self.graph), self.level)

    @property
    def kind(self) -> Kind:
        is_single = self.given.kind == "classes" and (self.given.counts > 0).sum() == 1
        return "positives" if is_single else self.given.kind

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

    def learner(self) -> Learner:
        job, labels, level = self.job, self.labels, self.level
        problem = Labelled(
            self.graph,
            level,
            anchors_of(self.target.graph, level),
            labels,
            [],
            job.settings.seed,
            labels.values[labels.labelled],
            GRAPHS_A_STEP if level == "graphs" else None,
            groups=self.target.groups_at(level),
        )
        if isinstance(job.transfer, Blend):
            return Blending(job, self.checkpoint, problem, job.transfer)
        return Probing(job, self.checkpoint, problem, self.target)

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
