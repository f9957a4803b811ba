"""Numbers as people write them: 1,234.50, 1.234,5, $12, (3.20), 15% and 70 kg."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphbench.data.files.ids import Column, matching

TRUTH_VALUES = {"true": "1", "yes": "1", "false": "0", "no": "0"}
MARKS = ((".", ","), (",", "."))  # of decimals, and then of thousands
CURRENCY = r"[a-z]{0,2}\p{Sc}|(?:usd|eur|gbp|chf|jpy|cny|inr|cad|aud) "
PARTS = (
    rf"^(?P<sign>[-+]?)(?P<before>{CURRENCY})? ?(?P<inner>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?(?:e[-+]?\d+)?) ?(?P<after>[%\p{Sc}]|°?[a-z]{1,6})?$"
)
# Cells that can have only this decimal mark.
ONLY_WITH = r"^\W?(0|\d{{4,}})?[{0}]\d+$|^\W?[\d{1}]*[{0}](\d{{1,2}}|\d{{4,}}) ?\W?$"


@dataclass(frozen=True)
class Readings:
    """Each text's value if its decimal mark is a point, and if it is a comma. NaN for none."""

    point: np.ndarray
    comma: np.ndarray
    units: np.ndarray  # such as $, % or kg

    @property
    def either(self) -> np.ndarray:
        return np.where(np.isnan(self.point), self.comma, self.point)

    @property
    def marks(self) -> set[str]:
        """The decimal marks that some text cannot do without."""
        point, comma = ~np.isnan(self.point), ~np.isnan(self.comma)
        needs = {".": point & ~comma, ",": comma & ~point}
        return {mark for mark, needed in needs.items() if needed.any()}


def readings(texts: pa.Array) -> Readings:
    texts = pc.utf8_lower(texts)
    if not pc.all(pc.string_is_ascii(texts)).as_py():
        for odd, usual in ((r"\p{Zs}", " "), (r"[\x{2212}\x{2013}]", "-"), (r"\x{2019}", "'")):
            texts = pc.replace_substring_regex(texts, odd, usual)
    # Accountants put a loss in brackets, or its minus last.
    parts = pc.extract_regex(
        pc.replace_substring_regex(texts, r"^\((.*)\)$|^(.*\d)-$", r"-\1\2"), PARTS
    )
    sign, before, inner, digits, after = (part.fill_null("") for part in parts.flatten())
    units = pc.binary_join_element_wise(pc.utf8_rtrim_whitespace(before), after, "")
    factor = np.where(matching(sign, "-") | matching(inner, "-"), -1.0, 1.0)
    factor[matching(after, "%")] /= 100
    point, comma = (factor * _values(digits, *marks) for marks in MARKS)
    return Readings(point, comma, units.to_numpy(zero_copy_only=False))


def _values(digits: pa.Array, mark: str, other: str) -> np.ndarray:
    group = f"[{other}' ]"
    whole = rf"\d*|[1-9]\d{{0,2}}({group}\d{{3}})+|[1-9]\d?({group}\d\d)+{group}\d{{3}}"
    valid = matching(digits, rf"^({whole})([{mark}]\d*)?(e[-+]?\d+)?$") & matching(digits, r"\d")
    cells = pc.if_else(valid, digits, None)
    for old, new in ((other, ""), ("'", ""), (" ", ""), (mark, ".")):
        cells = pc.replace_substring(cells, old, new)
    return np.asarray(cells.cast(pa.float64()))


def lenient_numbers(texts: pa.Array) -> np.ndarray:
    """Whatever number each text can stand for, or else NaN."""
    truths = pc.index_in(pc.utf8_lower(texts), pa.array(list(TRUTH_VALUES)))
    return readings(pc.coalesce(pa.array(list(TRUTH_VALUES.values())).take(truths), texts)).either


def decimal_marks(columns: list[pa.ChunkedArray]) -> set[str]:
    """Those that the first rows of a table's text columns show."""
    heads = [each[:2000] for each in columns if each.type in (pa.string(), pa.large_string())]
    return {
        mark
        for mark, other in MARKS
        if any(matching(head, ONLY_WITH.format(mark, other)).any() for head in heads)
    }


def points_may_group(texts: Column) -> bool:
    """950 beside 1.400: what writes a whole number without decimals would also write 1.4."""
    grouped = matching(texts, r"^-?(0|[1-9]\d{0,2}(\.\d{3})?)$").all()
    return bool(grouped and matching(texts, r"\.\d\d0$").any() and matching(texts, r"^\d+$").any())
