"""Columns of cells, wherever they came from."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphbench.data.files.ids import as_text, texts_of
from graphbench.data.files.options import ColumnKey
from graphbench.data.files.vocabulary import is_number, plain
from graphbench.data.files.wording import listed
from graphbench.errors import GraphbenchError, suggest

SEEN_EDGES = "seen_edges"  # its key in a DataFrame's attrs, and so in Parquet, and in an npz


@dataclass(frozen=True, eq=False)
class RawTable:
    origin: str
    columns: list[pa.ChunkedArray]
    names: list[str] | None = None  # None: the first row may be a header, or there is none
    lines: np.ndarray | None = None  # where each row stands in its file
    comments: tuple[list[str], ...] = ()  # those above the first row that could name its columns
    remarks: tuple[str, ...] = ()
    marks_missing: bool = False  # its writer set missing cells apart from text, and they are null
    seen_edges: str | None = None  # the record that graphbench's own embeddings carry

    @classmethod
    def from_frame(cls, origin: str, frame: pd.DataFrame) -> Self:
        def converted(column: pd.Series) -> pa.ChunkedArray:
            if isinstance(getattr(column.dtype, "categories", None), pd.IntervalIndex):  # pd.cut's
                cells = pa.array(column.cat.rename_categories(str))
            elif column.dtype != object:
                cells = pa.array(column)
            elif isinstance(next(iter(column.dropna()), None), list | np.ndarray):
                cells = pa.array(column, from_pandas=True)
            else:
                cells = texts_of(column)
            return cells if isinstance(cells, pa.ChunkedArray) else pa.chunked_array([cells])

        columns = [converted(column) for _, column in frame.items()]
        names = [str(name) for name in frame.columns]
        return cls(origin, columns, names, seen_edges=frame.attrs.get(SEEN_EDGES))

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def where(self, row: int) -> str:
        place = f"row {row + 1}" if self.lines is None else f"line {self.lines[row]}"
        return f"{self.origin}, {place}"

    def text(self, column: int) -> pa.ChunkedArray:
        return as_text(self.columns[column]).fill_null("")

    def head(self, column: int, rows: int = 1000) -> list[str]:
        return as_text(self.columns[column][:rows]).fill_null("").to_pylist()

    def row(self, row: int) -> list[str]:
        return [as_text(column[row : row + 1])[0].as_py() or "" for column in self.columns]

    def holds(self, cell: str, columns: list[int]) -> bool:
        return any(pc.index(self.text(column), cell).as_py() >= 0 for column in columns)

    def select(self, rows: slice | np.ndarray) -> Self:
        """These rows, given as a slice or a mask."""
        return replace(
            self,
            columns=[c[rows] if isinstance(rows, slice) else c.filter(rows) for c in self.columns],
            lines=None if self.lines is None else self.lines[rows],
        )

    def without(self, columns: list[int]) -> Self:
        kept = [column for column in range(len(self.columns)) if column not in columns]
        names = self.names and [self.names[column] for column in kept]
        return replace(self, columns=[self.columns[column] for column in kept], names=names)

    def with_header(self) -> Self:
        """The first row as names. Files that were joined end to end repeat it, so those go too."""
        names = self.row(0)
        repeats = np.ones(len(self), bool)
        for column, name in enumerate(names):
            repeats &= np.asarray(pc.equal(self.text(column), name))
            if np.count_nonzero(repeats) == 1:
                break
        # Under pandas' default header 0,1 the same cells are an edge.
        once = np.count_nonzero(repeats) == 1 or all(map(is_number, names))
        return replace(self.select(slice(1, None) if once else ~repeats), names=names)

    def title(self, column: int) -> str:
        return self.names[column] if self.names and self.names[column] else f"column {column + 1}"

    def titles(self, columns: list[int]) -> str:
        return listed([self.title(column) for column in columns])

    def find(self, key: str, wanted: ColumnKey) -> int:
        """The column that the setting `key` asks for."""
        if isinstance(wanted, int):
            if not 1 <= wanted <= len(self.columns):
                raise GraphbenchError(
                    f"{key}: the columns of {self.origin} are 1 to {len(self.columns)}."
                )
            return wanted - 1
        if self.names is None:
            raise GraphbenchError(
                f"{key}: {self.origin} has no header with {wanted}; it starts with "
                f"{listed(self.row(0))}. Give one of those names, or a column number from 1."
            )
        for spelling in (str, plain):
            if spelling(wanted) in (names := [spelling(name) for name in self.names]):
                return names.index(spelling(wanted))
        raise GraphbenchError(
            f"{key}: {self.origin} has no column {wanted}. {suggest(wanted, self.names)}"
        )
