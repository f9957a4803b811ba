"""Kinds of label. Each owns its loss, its metrics and how its items are stratified."""

from graphbench.data import Labels
from graphbench.tasks.kinds.base import Examples, LabelKind
from graphbench.tasks.kinds.classes import Classes

__all__ = ["Classes", "Examples", "LabelKind", "kind_of"]


def kind_of(labels: Labels) -> LabelKind:
    return Classes(labels.classes)
