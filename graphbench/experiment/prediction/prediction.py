"""What `predict` hands back."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from graphbench.data import Labels, Network
from graphbench.experiment.embedding import Embedding, Level
from graphbench.experiment.prediction.saved_model import SavedModel
from graphbench.report.quality import Quality

SEPARATOR = ";"  # between an item's several labels


@dataclass(frozen=True)
class Prediction:
    frame: pd.DataFrame
    model: SavedModel
    summary: str  # one sentence on what the frame holds
    notes: list[str]
    scores: list[Quality] = field(default_factory=list)
    scored_on: str = ""
    held_out: tuple[np.ndarray, Labels] | None = None  # predictions that the scores come from


def keys_of(target: Network, level: Level) -> pd.DataFrame:
    count = target.graph.num_nodes if level == "nodes" else target.graph.num_members
    return Embedding(target, level, np.empty((count, 0))).frame()


def frame_of(
    keys: pd.DataFrame, model: SavedModel, predicted: np.ndarray, known: Labels | None
) -> pd.DataFrame:
    """`known`, `prediction`, and a probability for each class or label."""
    names = np.array(model.names, dtype=object)
    if model.kind == "numbers":
        given = np.nan if known is None else known.values.numpy()
        return keys.assign(known=given, prediction=predicted[:, 0])
    if model.kind == "positives":
        frame = keys.assign(known=_texts(known, len(keys)), prediction=predicted[:, 1])
        ranks = frame.prediction.where(frame.known.isna()).rank(method="first", ascending=False)
        return frame.assign(rank=ranks.astype("Int64")).sort_values("rank", ignore_index=True)
    best = _joined(predicted >= 0.5, names) if model.kind == "multi" else names[predicted.argmax(1)]
    frame = keys.assign(known=_texts(known, len(keys)), prediction=pd.array(best, "string"))
    return frame.join(pd.DataFrame(predicted, columns=[f"p_{name}" for name in names]))


def _texts(labels: Labels | None, count: int) -> pd.Series:
    texts = np.full(count, None, dtype=object)
    if labels is not None:
        names, items = np.array(labels.classes, dtype=object), labels.labelled.numpy()
        values = labels.values.numpy()[items]
        texts[items] = _joined(values == 1, names) if labels.kind == "multi" else names[values]
    return pd.Series(texts, dtype="string")


def _joined(has: np.ndarray, names: np.ndarray) -> list[str]:
    return [SEPARATOR.join(names[row]) for row in has]
