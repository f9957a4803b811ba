"""A saved model on another graph."""

from dataclasses import replace

import torch

from graphbench.data import Network
from graphbench.errors import GraphbenchError
from graphbench.experiment.alignment import refuse_aligned
from graphbench.experiment.embedding import Level
from graphbench.experiment.prediction import folds
from graphbench.experiment.prediction.prediction import Prediction, frame_of, keys_of
from graphbench.experiment.prediction.saved_model import SavedModel
from graphbench.experiment.prediction.scoring import MODEL, Scoring
from graphbench.experiment.pretrained import require_width
from graphbench.report.quality import TITLES


def apply(model: SavedModel, target: Network, device: torch.device) -> Prediction:
    assert model.checkpoint is not None
    assert model.encoder is not None
    refuse_aligned(model.checkpoint.model_settings, "a saved model")
    model.checkpoint.require_columns(target, "model")
    if model.blend is not None:
        model.blend.reading.require_in(target.graph, target.name)
    graph = target.graph.to(device)
    require_width(target.name, model.checkpoint.inputs()(graph), model.checkpoint.in_width)
    model.encoder.check_size(graph)
    level: Level = "graphs" if model.level == "graphs" else "nodes"
    known = target.labels_at(level)
    if known is not None and target.labels_guessed and not set(known.classes) & set(model.names):
        known = None
    if known is not None and known.kind != model.kind.replace("positives", "classes"):
        raise GraphbenchError(
            f"the model predicts {model.kind}, but the labels of {target.name} were read as "
            f"{known.kind}. Set data.label_kind, or leave out data.labels."
        )
    predicted = model.scores(graph).numpy()
    frame = frame_of(keys_of(target, level), model, predicted, known)
    summary = f"{len(frame):,} {level}, predicted by the saved model."
    prediction = Prediction(frame, model, summary, [])
    if model.quality:
        first = model.quality[0]
        prediction.notes.append(
            "On the graph that it learned on, its cross-validated "
            f"{TITLES.get(first.metric, first.metric)} was {first.text()}. Here it may be lower."
        )
    if known is None or model.kind == "positives":
        return prediction

    labels = known.in_terms_of(model.names)
    if unseen := sorted(set(known.classes) - set(model.names)) if known.kind != "numbers" else []:
        prediction.notes.append(f"Unknown to the model, and not scored: {', '.join(unseen[:10])}.")
    if not len(items := folds.testable(labels.labelled, labels)):
        return prediction
    scoring = Scoring.of(labels, items, len(frame) - len(items))
    prediction.notes.append("Any of these labels that the model learned from flatter its scores.")
    return replace(
        prediction,
        scores=[*scoring(MODEL, predicted[items]), *scoring.constant()],
        scored_on=f"The model on the {len(items):,} given labels",
        held_out=(predicted[items], scoring.labels),
    )
