"""Kinds of label. Each owns its loss, its metrics and how its items are stratified."""

from graphbench.data import Labels
from graphbench.tasks.kinds.base import Examples, LabelKind
from graphbench.tasks.kinds.classes import Classes
from graphbench.tasks.kinds.multi import MultiLabel
from graphbench.tasks.kinds.numbers import Numbers

__all__ = ["Classes", "Examples", "LabelKind", "MultiLabel", "Numbers", "kind_of"]

KINDS: dict[str, type[LabelKind]] = {"classes": Classes, "numbers": Numbers, "multi": MultiLabel}


def kind_of(labels: Labels) -> LabelKind:
    return KINDS[labels.kind](labels.classes)
