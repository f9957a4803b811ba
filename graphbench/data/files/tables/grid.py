"""Rows of cells that may differ in length, before their layout is known."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Self

import numpy as np

from graphbench.data.files.ids import as_text
from graphbench.data.files.tables.raw_table import RawTable

SAMPLED = 200  # rows


@dataclass(frozen=True, eq=False)
class CellGrid:
    origin: str
    count: int  # of rows, with any title and header
    rows: Callable[[], Iterator[list[str]]]
    table: Callable[[], RawTable]  # the same cells as columns, which is far faster
    lines: np.ndarray | None = None  # where each row stands in its file
    comments: tuple[str, ...] = ()  # those above the first row, without their mark
    remarks: tuple[str, ...] = ()

    @classmethod
    def of_table(cls, table: RawTable) -> Self:
        """The names, if there are any, are the first row."""

        def rows() -> Iterator[list[str]]:
            if table.names is not None:
                yield table.names
            for start in range(0, len(table), SAMPLED):
                part = (as_text(c[start : start + SAMPLED]).fill_null("") for c in table.columns)
                yield from map(list, zip(*(c.to_pylist() for c in part), strict=True))

        count = len(table) + (table.names is not None)
        return cls(table.origin, count, rows, lambda: table, remarks=table.remarks)

    @cached_property
    def head(self) -> list[list[str]]:
        return list(islice(self.rows(), SAMPLED))

    def where(self, row: int) -> str:
        place = f"row {row + 1}" if self.lines is None else f"line {self.lines[row]}"
        return f"{self.origin}, {place}"
