"""What a column of attributes holds: numbers, categories, dates, text, or nothing of use."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphbench.data.files.ids import Column, as_text, encoded, matching
from graphbench.data.files.nodes import written_dates, written_numbers
from graphbench.data.files.nodes.label_cells import MISSING, MISSING_AMONG_NUMBERS
from graphbench.data.files.nodes.written_numbers import TRUTH_VALUES, Readings
from graphbench.data.files.wording import counted, shown
from graphbench.errors import GraphbenchError

Kind = Literal["number", "category", "date", "text", "id", "empty"]
UNUSED = ("id", "empty")
NUMBER_KINDS = {"number": None, "decimal-point": ".", "decimal-comma": ","}
DATE_KINDS = {"date": None, "day-first": True, "month-first": False}
CODE_NAME = r"(^|(?<!of) )(id|code|zip|zipcode|postcode|plz|mcc)$"
SAMPLE = 1000
FEW = 30  # distinct values, up to which those that recur are categories whatever they look like


@dataclass(frozen=True, eq=False)
class Typed:
    """A column in one or both of two forms. Codes that are all numbers have both."""

    name: str
    kind: Kind
    numbers: np.ndarray | None = None  # [rows, n] of float32, with NaN for a gap
    cells: pa.Array | None = None  # timestamps, or text in a dictionary; null for a gap
    remark: str = ""

    @property
    def width(self) -> int:
        return 1 if self.numbers is None else self.numbers.shape[1]

    def take(self, rows: np.ndarray) -> "Typed":
        """Row -1 is a gap."""
        numbers, cells, gaps = self.numbers, self.cells, rows < 0
        if numbers is not None:
            numbers = numbers[rows]
            numbers[gaps] = np.nan
        if cells is not None:
            cells = cells.take(pa.array(rows, mask=gaps))
        return replace(self, numbers=numbers, cells=cells)


def single(values: np.ndarray) -> np.ndarray:
    with np.errstate(over="ignore"):  # too large becomes infinite, which the callers report
        return values.astype(np.float32).reshape(len(values), -1)


def as_dictionary(cells: Column) -> pa.DictionaryArray:
    whole = cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells
    return whole.dictionary_encode()


@dataclass(frozen=True, eq=False)
class RawColumn:
    name: str
    cells: pa.ChunkedArray
    where: Callable[[int], str]  # what messages call a row
    given: str | None = None  # its entry in data.attribute_kinds
    marks: frozenset[str] = frozenset()  # the decimal marks that its table shows

    def typed(self) -> Typed:
        stored = self.cells.type
        if self.given in ("category", "text"):
            return self._words(_with_gaps(as_text(self.cells)))
        if pa.types.is_timestamp(stored) or pa.types.is_date(stored):
            return self._stamps(self.cells.combine_chunks())
        if pa.types.is_temporal(stored):  # a time of day or a duration
            counts = self.cells.cast(pa.int32() if stored.bit_width == 32 else pa.int64())
            per_second = 1000 ** ["s", "ms", "us", "ns"].index(stored.unit)
            return self._numbers(np.asarray(counts.cast(pa.float64(), safe=False)) / per_second)
        if pa.types.is_primitive(stored) or pa.types.is_decimal(stored):
            if self.given in DATE_KINDS:
                raise self._refusal(0, "is no date", "Write it as 2024-03-31", "number")
            return self._numbers(np.asarray(self.cells.cast(pa.float64(), safe=False)))
        texts = as_text(self.cells)
        if self.given not in DATE_KINDS and (values := self._plain_numbers(texts)) is not None:
            return self._numbers(values, texts)
        cells = _with_gaps(texts)
        if self.given in DATE_KINDS:
            return self._dates(cells) or self._words(cells)
        return self._written_numbers(cells) or self._dates(cells) or self._words(cells)

    def _plain_numbers(self, texts: Column) -> np.ndarray | None:
        """The usual case, without a search for distinct values."""
        head = texts[:SAMPLE]
        if "," in self.marks or self.given or written_numbers.points_may_group(head):
            return None
        gaps = pa.array(["", "NA", "N/A", "#N/A", "NULL", "null", "None"])
        with suppress(pa.ArrowInvalid):
            pc.if_else(pc.is_in(head, gaps), None, head).cast(pa.float64())  # fails far sooner
            return np.asarray(pc.if_else(pc.is_in(texts, gaps), None, texts).cast(pa.float64()))
        return None

    def _numbers(self, values: np.ndarray, texts: Column | None = None) -> Typed:
        numbers = single(values)
        if len(endless := np.flatnonzero(np.isinf(numbers))):
            raise self._refusal(endless[0], "is not a finite number", "Correct or empty the cell")
        if (gaps := np.isnan(values)).all():
            return Typed(self.name, "empty", numbers)
        words = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", self.name).strip().lower()
        padded = (
            texts is not None and matching(texts[:: len(texts) // 10_000 + 1], r"^0\d\d+$").any()
        )
        declared = pa.types.is_dictionary(self.cells.type)  # as pandas' categoricals are
        if not self.given and (padded or declared or re.search(CODE_NAME, words)):
            whole = np.where(gaps, 0, values)
            if (whole % 1 == 0).all():
                codes = pa.array(whole, mask=gaps).cast(pa.int64(), safe=False).cast(pa.string())
                exact = np.abs(whole).max() < 2**53
                cells = as_dictionary(codes) if exact else _with_gaps(as_text(self.cells))
                return replace(self._words(cells), numbers=numbers)
        return Typed(self.name, "number", numbers)

    def _written_numbers(self, cells: pa.DictionaryArray) -> Typed | None:
        distinct, sizes = cells.dictionary, sizes_of(cells)
        lower = pc.utf8_lower(distinct)
        if pc.all(pc.is_in(lower, pa.array([*TRUTH_VALUES, "0", "1"])), min_count=0).as_py():
            return self._numbers(spread(written_numbers.lenient_numbers(distinct), cells))
        if not self.given and _share(cells, r"^\W*(\pL{0,3}\W+)?\d|^(-|\.|None)$") < 0.3:
            return None
        read = written_numbers.readings(distinct)
        blank = np.asarray(pc.is_in(lower, pa.array(list(MISSING_AMONG_NUMBERS))))
        readable = numeric = ~np.isnan(read.either)
        units = set(read.units[readable])
        if len(units) > 1:  # only a lone currency or % may be left off some of the cells
            signs = {unit for unit in units if unit and not unit.isalpha()}
            numeric = readable & np.isin(read.units, ["", *signs] if len(signs) == 1 else [""])
        strays = ~numeric & ~blank
        if not self.given and (strays.any() or not numeric.any()):
            words = ~readable & ~blank
            if sizes[readable].sum() <= sizes[words].sum() and readable.sum() <= 2 * words.sum():
                return None
            row, whole = _first(strays, cells), (read.either[readable] % 1 == 0).all()
            if whole and len(distinct) <= min(FEW, sizes.sum() / 3):
                cause = f"{shown(self._cell(row))} at {self.where(row)}"
                remark = f"took {shown(self.name)} as categories because of {cause}"
                return replace(self._words(cells), remark=remark)
            if len(units) > 6 or np.count_nonzero(words & matching(distinct, r"^\pL.*\d")) > FEW:
                return None  # codes, of which some have letters
            problem = "is not a number like the others"
            raise self._refusal(row, problem, "Correct or empty the cell", "number", "category")
        values = np.where(numeric, self._decided(read, cells), np.nan)
        typed = self._numbers(spread(values, cells), as_text(self.cells))
        return replace(typed, remark=self._lost(sizes[~blank & np.isnan(values)].sum()))

    def _lost(self, cells: int) -> str:
        return f"took {counted(cells, 'cell')} of {shown(self.name)} as missing" if cells else ""

    def _decided(self, read: Readings, cells: pa.DictionaryArray) -> np.ndarray:
        """A column's own cells settle its decimal mark, or else those of its table."""
        if mark := NUMBER_KINDS.get(self.given or ""):
            return read.point if mark == "." else read.comma
        texts, marks = cells.dictionary, read.marks
        doubtful = np.abs(read.point - read.comma) > 0
        if len(marks) > 1:
            doubtful = np.isnan(read.point) & ~np.isnan(read.comma)
        elif marks or not doubtful.any():
            return read.comma if marks == {","} else read.point
        elif not matching(texts, r"\.").any():
            if matching(texts, r"[$£¥]").any() or len(self.marks) == 1:
                return read.comma if self.marks == {","} else read.point
        elif not (
            matching(texts, ",").any()
            or "," in self.marks
            or written_numbers.points_may_group(texts)
        ):
            return read.point
        problem = "has a mark that could stand for decimals or thousands"
        remedy = "Write numbers with a decimal point and no other marks"
        raise self._refusal(
            _first(doubtful, cells), problem, remedy, "decimal-point", "decimal-comma"
        )

    def _dates(self, cells: pa.DictionaryArray) -> Typed | None:
        if not self.given and _share(cells, written_dates.DATE) <= 0.5:
            return None
        texts, day_first = cells.dictionary, DATE_KINDS.get(self.given or "")
        orders = written_dates.day_orders(texts) if day_first is None else {day_first}
        if len(orders) != 1:
            row = _first(matching(texts, rf"^({written_dates.YEAR_LAST})"), cells)
            problem = "is among dates that do not show whether the day or the month is first"
            remedy = "Write them as 2024-03-31"
            raise self._refusal(row, problem, remedy, "day-first", "month-first")
        seconds = written_dates.seconds(texts, orders.pop())
        strays = np.isnan(seconds) & ~matching(texts, r"(?i)^(none|nat|-|\.|0000-00-00.*)$")
        if strays.any() and not self.given:
            problem, remedy = "is not a date like the others", "Correct or empty the cell"
            raise self._refusal(_first(strays, cells), problem, remedy, "date", "category")
        stamps = pa.array(spread(seconds, cells), from_pandas=True).cast(pa.int64())
        return replace(self._stamps(stamps), remark=self._lost(sizes_of(cells)[strays].sum()))

    def _stamps(self, cells: pa.Array) -> Typed:
        kind: Kind = "date" if cells.null_count < len(cells) else "empty"
        return Typed(self.name, kind, cells=cells.cast(pa.timestamp("s"), safe=False))

    def _words(self, cells: pa.DictionaryArray) -> Typed:
        distinct, filled = len(cells.dictionary), len(cells) - cells.null_count
        unique = filled >= 10 and distinct > 0.9 * filled
        kind: Kind = "id" if unique else "category"
        if not filled:
            kind = "empty"
        elif self.given in ("category", "text"):
            kind = "text" if self.given == "text" else "category"
        elif (distinct > 2 * FEW or unique) and _share(cells, r"\pL[\s,;|]+\S|\p{Han}{5}") > 0.5:
            names = _share(cells, r"^(\p{Lu}\S*\s+){1,2}\p{Lu}\S*$") > 0.8
            kind = kind if names else "text"
        return Typed(self.name, kind, cells=cells)

    def _cell(self, row: int) -> str:
        return str(as_text(self.cells[row : row + 1])[0].as_py())

    def _refusal(self, row: int, problem: str, remedy: str, *kinds: str) -> GraphbenchError:
        name, key = self.name, re.sub(r"\W+", "_", self.name).strip("_")
        if kinds:
            choices = " or ".join(f"{{{key}:{kind}}}" for kind in kinds)
            remedy += f", or set data.attribute_kinds={choices}"
        cell = shown(self._cell(row))
        return GraphbenchError(f"{self.where(row)}: {name} is {cell}, which {problem}. {remedy}.")


def sizes_of(cells: pa.DictionaryArray) -> np.ndarray:
    """How often each distinct value occurs."""
    return np.bincount(cells.indices.drop_null(), minlength=len(cells.dictionary))


def spread(values: np.ndarray, cells: pa.DictionaryArray, gap: float = np.nan) -> np.ndarray:
    """From a value for each distinct cell to one for each row."""
    return np.append(values, gap)[np.asarray(cells.indices.fill_null(-1))]


def _with_gaps(texts: Column) -> pa.DictionaryArray:
    distinct, (positions,) = encoded(texts.fill_null(""))
    distinct = pc.utf8_trim_whitespace(distinct)
    kept = ~np.asarray(pc.is_in(pc.utf8_lower(distinct), pa.array(["", *MISSING])))
    kept |= np.asarray(pc.equal(distinct, "Na"))  # sodium
    indices = pa.array((np.cumsum(kept, dtype=np.int32) - 1)[positions], mask=~kept[positions])
    return pa.DictionaryArray.from_arrays(indices, distinct.filter(kept))


def _share(cells: pa.DictionaryArray, pattern: str) -> float:
    """Roughly what share of the filled cells match, or of the distinct ones if that is more."""
    filled, distinct = cells.indices.drop_null(), cells.dictionary
    if not len(filled):
        return 0.0
    samples = (
        distinct.take(filled[:: len(filled) // SAMPLE + 1]),
        distinct[:: len(distinct) // SAMPLE + 1],
    )
    return max(float(matching(each, pattern).mean()) for each in samples)


def _first(chosen: np.ndarray, cells: pa.DictionaryArray) -> int:
    return int(spread(chosen, cells, False).argmax())
