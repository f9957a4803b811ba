"""A column of labels as text, and which of its cells mean no label."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from graphbench.data.files.ids import Column, encoded
from graphbench.data.files.options import Missing
from graphbench.data.files.vocabulary import is_number
from graphbench.errors import GraphbenchError

# What R, pandas, Excel and databases write for no value.
MISSING = {"na", "n/a", "n.a.", "<na>", "nan", "null", "(null)", "\\n", "?"}
MISSING |= {"#n/a", "#na", "#value!", "#ref!", "#name?", "#num!", "#null!", "#div/0!"}
# Among words these can be classes, as in none/mild/severe and +/-.
MISSING_AMONG_NUMBERS = {"none", "-", "."}


class UnclearLabelsError(GraphbenchError):
    """A setting would say how to read them. Labels that nobody asked for can wait for it."""


@dataclass(frozen=True)
class Cells:
    texts: list[str]  # the distinct ones, with "" for those that mean no label
    codes: np.ndarray  # each row's place among them
    dropped: Counter[str]  # the cells that were taken for no label, empty ones aside
    where: Callable[[int], str]  # what messages call a row

    @classmethod
    def of(cls, column: Column, missing: Missing | None, where: Callable[[int], str]) -> Self:
        distinct, (codes,) = encoded(column.fill_null(""))
        texts = [unicodedata.normalize("NFC", text) for text in distinct.to_pylist()]
        signed = [text.replace("\N{MINUS SIGN}", "-") for text in texts]  # as papers print it
        texts = [new if is_number(new) else old for old, new in zip(texts, signed, strict=True)]
        absent = _usually_missing(texts) if missing is None else _named_missing(texts, missing)
        sizes = np.bincount(codes, minlength=len(texts)).tolist()
        dropped = Counter({t: n for t, n in zip(texts, sizes, strict=True) if t and t in absent})
        return cls(["" if text in absent else text for text in texts], codes, dropped, where)

    @property
    def names(self) -> list[str]:
        """The texts, with 7.0 as 7 if they are all numbers."""
        numbers = all(is_number(text) for text in self.texts if text)
        return list(map(whole, self.texts)) if numbers else self.texts

    def place_of(self, text: str) -> str:
        return self.where(int(np.argmax(self.codes == self.texts.index(text))))


def whole(number: str) -> str:
    return re.sub(r"(?<=\d)[.,]0{1,2}$", "", number)


def _usually_missing(texts: list[str]) -> set[str]:
    # None is how Python prints no value, and Na is sodium.
    absent = {
        text for text in texts if text == "None" or (text != "Na" and text.lower() in MISSING)
    }
    words = {text for text in texts if text and text not in absent and not is_number(text)}
    if any(map(is_number, texts)) and all(w.lower() in MISSING_AMONG_NUMBERS for w in words):
        return absent | words
    return absent


def _named_missing(texts: list[str], missing: Missing) -> set[str]:
    values = missing if isinstance(missing, list) else [missing]
    named = {"null" if value is None else whole(str(value)).casefold() for value in values}
    return {text for text in texts if whole(text).casefold() in named}
