"""How one attribute column becomes numbers. Each encoding is plain data, fitted once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphbench.data.files.nodes.column_kinds import Kind, as_dictionary, sizes_of, spread
from graphbench.data.files.nodes.written_dates import DAY
from graphbench.data.files.nodes.written_numbers import lenient_numbers

YEAR = 365.2425 * DAY
MOST_TOKENS = {"category": 64, "text": 256}  # of one column
ALL_TOKENS = 384  # of all columns together, unless that leaves one fewer than 4
BUCKETS = 64  # that categories or words are hashed into, where nothing was fitted


@dataclass(frozen=True)
class Encoding:
    kind: Kind = "number"
    fill: float = 0.0  # for a missing number or date
    flagged: bool = False  # whether a last column marks the gaps, or the categories without a token
    tail: tuple[float, ...] = ()  # the centre and scale of an asinh, for heavy tails
    periods: tuple[float, ...] = ()  # a date's cycles in seconds, each with a sine and a cosine
    tokens: tuple[str, ...] | None = None  # the commonest categories or words; None hashes them

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        values: dict[str, Any] = {
            k: tuple(v) if isinstance(v, list) else v for k, v in saved.items()
        }
        return cls(**values)

    @property
    def is_numeric(self) -> bool:
        """If so, its first column is a quantity, and the others need no scaling."""
        return self.kind not in MOST_TOKENS

    @property
    def width(self) -> int:
        if self.is_numeric:
            return 1 + 2 * len(self.periods) + self.flagged
        return BUCKETS if self.tokens is None else len(self.tokens) + self.flagged

    def cells(self, column: pa.ChunkedArray) -> pa.Array:
        """A column of any type as this kind's, with null where a cell cannot be one."""
        stored = column.type
        if self.kind == "date":
            dates = pa.types.is_timestamp(stored)
            return column.combine_chunks() if dates else pa.nulls(len(column), pa.timestamp("s"))
        if self.kind == "number" and pa.types.is_floating(stored):
            return column.combine_chunks().cast(pa.float32())
        cells = as_dictionary(column)
        if self.kind == "number":
            numbers = lenient_numbers(cells.dictionary.cast(pa.string()))
            return pa.array(spread(numbers, cells), pa.float32(), from_pandas=True)
        if pa.types.is_floating(stored):  # codes that all look like numbers in this table
            tokens = self.tokens or ()
            known = lenient_numbers(pa.array(tokens, pa.string())).astype(np.float32)
            spelled = dict(zip(known[::-1], tokens[::-1], strict=True))
            texts = [spelled.get(v, str(v).removesuffix(".0")) for v in cells.dictionary.to_numpy()]
            return pa.DictionaryArray.from_arrays(cells.indices, pa.array(texts, pa.string()))
        return pa.DictionaryArray.from_arrays(cells.indices, cells.dictionary.cast(pa.string()))

    def fitted(self, cells: pa.Array, tails: bool) -> Self:
        """On what `cells` gives. `tails` allows a transform of heavy ones."""
        if not self.is_numeric:
            return self._with_tokens(cells)
        values = self._numbers(cells.drop_null())
        if not len(values):
            return self
        periods: tuple[float, ...] = ()
        if self.kind == "date":
            step = np.gcd.reduce(np.diff(np.asarray(cells.drop_null().cast(pa.int64()))))
            span = np.ptp(values) * YEAR
            periods = tuple(each for each in (DAY, 7 * DAY, YEAR) if step < each <= span / 2)
        return replace(
            self,
            fill=float(np.median(values)),
            flagged=bool(cells.null_count),
            tail=heavy_tail(values) if tails else (),
            periods=periods,
        )

    def _with_tokens(self, cells: pa.DictionaryArray) -> Self:
        tokens, owners = self._tokens_in(cells.dictionary)
        counts = np.bincount(tokens.indices, sizes_of(cells)[owners], len(tokens.dictionary))
        table = pa.table({"count": counts, "token": tokens.dictionary}).filter(counts >= 2)
        ranked = table.sort_by([("count", "descending"), ("token", "ascending")])["token"]
        kept = ranked[: MOST_TOKENS[self.kind]].to_pylist()
        if self.kind == "text":
            return replace(self, tokens=tuple(kept), flagged=bool(cells.null_count) or not kept)
        gap = ("",) if cells.null_count else ()
        return replace(self, tokens=(*gap, *kept), flagged=len(kept) < len(counts))

    def quantity(self, cells: pa.Array) -> np.ndarray:
        """The first column of a number or date."""
        values = self._numbers(cells)
        values = np.where(np.isnan(values), self.fill, values)
        return np.arcsinh((values - self.tail[0]) / self.tail[1]) if self.tail else values

    def _numbers(self, cells: pa.Array) -> np.ndarray:
        """A date is in years since 2020, which single precision holds to a minute or so."""
        if self.kind == "date":
            return np.asarray(cells.cast(pa.int64()), float) / YEAR - 50
        return np.asarray(cells, float)

    def write(self, cells: pa.Array, out: np.ndarray) -> None:
        """Into [rows, width] of zeros."""
        from scipy.sparse import csr_array

        gaps = np.asarray(cells.is_null())
        if self.flagged and self.kind != "category":
            out[:, -1] = gaps
        if self.is_numeric:
            out[:, 0] = self.quantity(cells)
            for index, period in enumerate(self.periods):
                angle = np.asarray(cells.cast(pa.int64()), float) % period * (2 * np.pi / period)
                out[:, 1 + 2 * index] = np.where(gaps, 0, np.sin(angle))
                out[:, 2 + 2 * index] = np.where(gaps, 0, np.cos(angle))
            return
        # The gap gets an entry of its own, after the others.
        distinct = pa.concat_arrays([cells.dictionary, pa.array([""])])
        tokens, owners = self._tokens_in(distinct)
        places = self._places(tokens.dictionary)[tokens.indices]
        entries = np.asarray(cells.indices.fill_null(len(distinct) - 1))
        found = places >= 0
        shape = len(distinct), self.width
        holds = csr_array((found[found], (owners[found], places[found])), shape)
        out[holds[entries].nonzero()] = 1

    def _tokens_in(self, texts: pa.Array) -> tuple[pa.DictionaryArray, np.ndarray]:
        """The tokens, and which of the texts each is from."""
        texts = pc.utf8_lower(pc.utf8_normalize(texts, "NFKC"))
        if self.kind == "category":  # a spreadsheet drops the zeros of 01234
            codes = pc.replace_substring_regex(texts, r"^0*(\d+)(\.0+)?$", r"\1")
            return codes.dictionary_encode(), np.arange(len(texts))
        spaced = pc.replace_substring_regex(texts, r"[^\pL\pM\pN\s]+|(\p{Han})", r" \1 ")
        lists = pc.utf8_split_whitespace(spaced)
        words, owners = lists.flatten(), np.asarray(pc.list_parent_indices(lists))
        filled = np.asarray(pc.not_equal(words, ""))
        return words.filter(filled).dictionary_encode(), owners[filled]

    def _places(self, tokens: pa.Array) -> np.ndarray:
        """Each token's column, or -1."""
        if self.tokens is None:
            return np.array([crc32(t.encode()) % self.width for t in tokens.to_pylist()], int)
        other = len(self.tokens) if self.flagged and self.kind == "category" else -1
        return np.asarray(pc.index_in(tokens, pa.array(self.tokens, pa.string())).fill_null(other))


def heavy_tail(values: np.ndarray) -> tuple[float, ...]:
    """The centre and scale of an asinh that tames these values, or () if they need none.

    Amounts that span orders of magnitude get nearly their logarithm, and keep their zeros.
    """
    filled = values[values != 0]
    if len(filled) < 20 or not (deviation := filled.std()):
        return ()
    z = (filled - filled.mean()) / deviation
    squares = z * z
    if abs(np.mean(squares * z)) < 2 and np.mean(squares * squares) < 10:
        return ()
    low, middle = np.quantile(np.abs(filled), [0.1, 0.5])
    if low < 0.7 * middle or len(filled) < len(values) / 2:
        return 0.0, float(low)
    distances = np.abs(filled - (centre := np.median(filled)))
    return float(centre), float(np.median(distances[distances > 0]))


def within_budget(encodings: Sequence[Encoding]) -> tuple[Encoding, ...]:
    """The columns with the most tokens give up their rarest."""
    sizes = np.array([len(each.tokens or ()) for each in encodings])
    caps = range(max(MOST_TOKENS.values()) + 1, 4, -1)
    cap = next((cap for cap in caps if sizes.clip(max=cap).sum() <= ALL_TOKENS), 4)
    return tuple(
        replace(each, tokens=each.tokens[:cap], flagged=each.flagged or each.kind == "category")
        if each.tokens and len(each.tokens) > cap
        else each
        for each in encodings
    )
