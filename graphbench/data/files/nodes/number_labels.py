"""Labels that are numbers: telling them from classes, reading them and transforming them."""

import re

import numpy as np
import torch

from graphbench.data.files.nodes.label_cells import Cells, UnclearLabelsError
from graphbench.data.files.vocabulary import is_number
from graphbench.data.files.wording import shown
from graphbench.data.network import UNLABELLED, Labels
from graphbench.errors import GraphbenchError

FEW = 20  # so many different whole numbers are classes, whatever they are
MOST_NUMBERED = 50  # in a table, and counting up from 0 or 1 without a hole
SMALLEST_MEAN_CLASS = 3
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def are_numbers(cells: Cells, origin: str, in_array: bool) -> bool:
    """An array's classes are always numbered, so any number of them that count up are classes."""
    texts = {text for text in cells.texts if text}
    values = {_value(text) for text in texts if is_number(text)}
    words = sum(not is_number(text) for text in texts)
    if words and (len(values) <= FEW or words > len(values) / 10):  # else they are stray ones
        return False
    if has_fractions(cells):
        return True
    if len(values) <= FEW:
        return False
    numbered = min(values) in (-1, 0, 1) and max(values) - min(values) < len(values)
    filled = len(cells.codes) >= SMALLEST_MEAN_CLASS * len(values)
    if numbered and filled and (in_array or len(values) <= MOST_NUMBERED):
        return False
    raise UnclearLabelsError(
        f"{origin} holds {len(values):,} different whole numbers, from {min(values):,.0f} to "
        f"{max(values):,.0f}. Are they quantities or classes? Set data.label_kind=numbers or "
        "data.label_kind=classes."
    )


def has_fractions(cells: Cells) -> bool:
    return any(_value(text) % 1 for text in cells.texts if is_number(text))


def numbers_of(cells: Cells) -> np.ndarray:
    values = np.array([_value(text) if is_number(text) else np.nan for text in cells.texts])
    for text, value in zip(cells.texts, values, strict=True):
        if text and not np.isfinite(value):
            raise UnclearLabelsError(
                f"{cells.place_of(text)}: the label {shown(text)} is no number. Correct it, list "
                "it in data.missing, or set data.label_kind=classes."
            )
    commas = [text for text in cells.texts if "," in text]
    if commas and all(map(THOUSANDS.fullmatch, commas)):
        raise GraphbenchError(
            f"{cells.place_of(commas[0])}: the comma in {shown(commas[0])} could mark thousands or "
            "decimals. Write the labels with a decimal point and no other mark."
        )
    return values[cells.codes]


def transformed(labels: Labels, transform: str, origin: str) -> Labels:
    if labels.kind != "numbers":
        raise GraphbenchError(
            f"data.label_transform applies to numbers, and {origin} is read as {labels.kind}. "
            "Leave it out."
        )
    values = labels.values
    if transform == "above-median":
        median = np.nanmedian(values.numpy())
        classes = torch.where(values.isnan(), UNLABELLED, (values > median).long())
        return Labels(classes, (f"at most {median:g}", f"above {median:g}"))
    logs = values.log() if transform == "log" else values.log1p()
    if not logs[labels.labelled].isfinite().all():
        raise GraphbenchError(
            f"data.label_transform={transform}: {origin} holds {np.nanmin(values.numpy()):g}, "
            "which has no such logarithm. log1p takes zeros, and data.missing leaves values out."
        )
    return Labels(logs, (f"{transform}({labels.classes[0]})",), "numbers")


def _value(number: str) -> float:
    return float(number.replace(",", "."))
