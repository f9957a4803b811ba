"""A source's classes on a target with few labels or none, and what is known of their quality."""

from dataclasses import dataclass, replace

import numpy as np
import torch

from graphbench.data import Labels, Network
from graphbench.errors import GraphbenchError
from graphbench.experiment.embedding import Level, pretrained
from graphbench.experiment.job import Job
from graphbench.experiment.prediction import folds
from graphbench.experiment.prediction.prediction import Prediction, frame_of, keys_of
from graphbench.experiment.prediction.saved_model import SavedModel
from graphbench.experiment.prediction.scoring import MODEL, Scoring, learned_nothing
from graphbench.experiment.pretrained import require_width
from graphbench.objectives.supervised import Supervised
from graphbench.randomness import Stream
from graphbench.tasks.source_labels import SourceLabels, without
from graphbench.transfer.carrying.carried import Reader
from graphbench.transfer.carrying.carrier import (
    Carrier,
    learn,
    unit,
    with_shares,
)
from graphbench.transfer.carrying.likeness import differences
from graphbench.transfer.carrying.views import Views
from graphbench.transfer.supervision import class_notes, require_classes
from graphbench.transfer.zero_shot import ZeroShot, source_head


def carry(job: Job, target: Network, count: int) -> Prediction:
    """`count` is the number of folds."""
    transfer, seed = job.transfer, job.settings.seed
    assert isinstance(transfer, ZeroShot)
    source = None if job.checkpoint else SourceLabels.of(job.sources(seed), job.source_level)
    if source is not None:
        require_classes("the source", source.labels)
    checkpoint = pretrained(job, [target])
    unread, checkpoint = checkpoint.joined, replace(checkpoint, joined=None)
    model, graph = checkpoint.model(job.device), target.graph.to(job.device)
    if (learned := source_head(model)) is None or not isinstance(model.objective, Supervised):
        raise GraphbenchError(
            "transfer=zero-shot and self-train need a source with classes, and pretrain=supervised."
        )
    level: Level = "graphs" if model.objective.level == "graphs" else "nodes"
    reader = Reader(checkpoint.inputs(), transfer.copy_of(model).deployed(), level)
    require_width(target.name, reader.inputs(graph), checkpoint.in_width)
    views, _ = reader.views([graph], learned.is_word)

    given, names = target.labels_at(level), learned.names
    given = given if given is not None and len(given.labelled) else None
    notes = [] if given is None else class_notes(names, target.name, given)
    if unread is not None and unread.count:
        notes.append(f"The source's model cannot use what the source lacks: {unread}.")
    names = tuple(dict.fromkeys((*names, *(given.classes if given else ()))))
    carrier = alone = transfer.adapted(learned.for_classes(names), views)
    known = given and given.in_terms_of(names)
    # Unlike a run, predict uses the target's labels unless it is told not to.
    told = "transfer.target_labels" in job.settings.typed or type(transfer) is ZeroShot
    learns = transfer.uses_target_labels or not told
    if known is not None and (learns := learns and int((known.counts > 0).sum()) > 1):
        carrier = transfer.with_labels(alone, views, known, seed)

    saved = SavedModel("classes", names, graph.directed, carrier, level, reader.encoder, checkpoint)
    frame = frame_of(keys_of(target, level), saved, carrier.probabilities(views), given)
    labelled = len(given.labelled) if given else 0
    summary = (
        f"{len(frame):,} {level}, of which {labelled:,} had a label, "
        f"by the labels of {checkpoint.source}."
    )
    prediction = Prediction(frame, saved, summary, notes)
    if source is not None:
        prediction = _with_source_quality(prediction, reader, learned, source, views, job)
    usual = "the source and the target's labels together" if learns and known else "the source"
    notes.append(f"Each class is taken to be as common in the target as in {usual}.")
    if known is None:
        notes.append(
            "THE QUALITY ON THE TARGET IS UNKNOWN, and is usually below that on the source. "
            "Label a few dozen at random and give them as data.labels to measure it."
        )
        return prediction

    estimate = OnTarget(job, transfer, target, level, views, alone, known)
    return estimate.of(prediction, count if learns else 0)


def _with_source_quality(
    prediction: Prediction,
    reader: Reader,
    learned: Carrier,
    source: SourceLabels,
    target: Views,
    job: Job,
) -> Prediction:
    views, _ = reader.views([graph.to(job.device) for graph in source.graphs], learned.is_word)
    if unlike := differences(learned, views, target):
        prediction.notes.append(
            f"THE TARGET LOOKS TOO UNLIKE THE SOURCE to trust its labels: {'; '.join(unlike)}."
        )
    if reader.encoder.trainable:  # it has seen every label, so none can be held out
        return prediction
    if (held_out := learn(views, learned.is_word, source.labels, job.settings.seed)[1]) is None:
        prediction.notes.append("The source has too few labels to check anything on.")
        return prediction
    predicted = with_shares(learned.slope * unit(held_out.scores), learned.shares)
    scoring = Scoring.of(source.labels, torch.from_numpy(held_out.items), len(target))
    scores = scoring(MODEL, predicted)
    if learned_nothing(scores):
        prediction.notes.append("NOTHING WAS LEARNED on the source that chance could not explain.")
    return replace(
        prediction,
        scores=[replace(each, model="on the source") for each in scores],
        scored_on=f"Cross-validation on {len(predicted):,} labels of the SOURCE, not the target",
    )


@dataclass(frozen=True)
class OnTarget:
    job: Job
    transfer: ZeroShot
    target: Network
    level: Level
    views: Views
    alone: Carrier  # which has seen no label of the target
    known: Labels

    def of(self, prediction: Prediction, count: int) -> Prediction:
        """By cross-validation; with no folds or too few labels, of the source's model alone."""
        known, seed = self.known, self.job.settings.seed
        items, source_alone = known.labelled, self.alone.probabilities(self.views)
        groups = self.target.groups_at(self.level)
        tested = folds.testable(items, known, groups)
        if count and len(tested):
            with Stream(seed, "splits"):
                splits = folds.folds_of(items, tested, known, groups, count)
            parts = []
            for split in splits:
                rest = without(known, items[~torch.isin(items, split.known)])
                carrier = self.transfer.with_labels(self.alone, self.views, rest, seed)
                parts.append(carrier.probabilities(self.views)[split.test.numpy()])
            items = torch.cat([split.test for split in splits])
            found = {MODEL: np.concatenate(parts), "source alone": source_alone[items.numpy()]}
            scored_on = f"{len(splits)}-fold cross-validation on {len(items):,} {self.level}"
        else:
            found = {MODEL: source_alone[items.numpy()]}
            scored_on = f"The source's model, before it saw them, on the {len(items):,} labels"
            if not count:
                prediction.notes.append("The target's labels were used only for scoring.")
        scoring = Scoring.of(known, items, len(self.views) - len(known.labelled), groups)
        scores = [each for name, rows in found.items() for each in scoring(name, rows)]
        scores += scoring.constant() if self.job.settings.controls else []
        if learned_nothing(scores):
            prediction.notes.append(
                "The target's labels do not show that these predictions beat chance. "
                "Label more before relying on them."
            )
        return replace(
            prediction, scores=scores, scored_on=scored_on, held_out=(found[MODEL], scoring.labels)
        )
