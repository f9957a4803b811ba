"""A RawTable from text, Parquet, a workbook or graphbench's own npz of vectors."""

import csv
import io
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from graphbench.data.files import formats
from graphbench.data.files.ids import text_of
from graphbench.data.files.options import Options
from graphbench.data.files.tables.delimited import read_delimited
from graphbench.data.files.tables.raw_table import SEEN_EDGES, RawTable
from graphbench.data.files.vocabulary import plain
from graphbench.data.files.wording import listed, reading, shown
from graphbench.errors import GraphbenchError


def read_table(path: Path, options: Options, sheets: tuple[str, ...]) -> RawTable:
    """`sheets` are the names to look for in a workbook of several, best first."""
    formats.refuse_unreadable(path)
    if formats.is_text_table(path):
        with reading(path, "a table"), formats.open_text(path) as text:
            return read_delimited(str(path), text, options)
    suffix = formats.suffix_of(path)
    with reading(path, suffix[1:]), formats.open_bytes(path) as stream:
        if suffix in formats.WORKBOOKS:
            return _sheet(str(path), stream, options, sheets)
        table = (
            _parquet(str(path), stream) if suffix in formats.PARQUET else _npz(str(path), stream)
        )
    if not len(table):
        raise GraphbenchError(f"{path} is empty: it has no rows.")
    return table


def _parquet(origin: str, stream: object) -> RawTable:
    from pyarrow.parquet import ParquetFile

    table = ParquetFile(stream).read(use_threads=False)
    # pandas saves an index last, and under this name if it had none.
    names = ["" if name.startswith("__index_level_") else name for name in table.column_names]
    attrs = json.loads((table.schema.metadata or {}).get(b"PANDAS_ATTRS", "{}"))
    return RawTable(origin, table.columns, names, seen_edges=attrs.get(SEEN_EDGES))


def _npz(origin: str, stream: object) -> RawTable:
    with np.load(stream) as arrays:  # type: ignore[arg-type]
        if not {"node", "vectors"} <= set(arrays):
            raise GraphbenchError(
                f"{origin} should hold the arrays node and vectors, not {listed(list(arrays))}."
            )
        nodes, vectors = arrays["node"], arrays["vectors"]
        seen = arrays[SEEN_EDGES].tobytes().decode() if SEEN_EDGES in arrays else None
    if vectors.ndim != 2 or len(vectors) != len(nodes):
        raise GraphbenchError(f"{origin}: vectors should have one row for each entry of node.")
    columns = [pa.chunked_array([pa.array(values)]) for values in (nodes, *vectors.T)]
    names = ["node", *(f"d{index}" for index in range(vectors.shape[1]))]
    return RawTable(origin, columns, names, seen_edges=seen)


def _sheet(origin: str, stream: object, options: Options, preferred: tuple[str, ...]) -> RawTable:
    """Goes through CSV, so that titles and empty rows are handled as they are in text."""
    book = pd.read_excel(
        stream, sheet_name=None, header=None, dtype=object, na_filter=False, engine="openpyxl"
    )
    filled = [name for name, frame in book.items() if frame.shape[1] > 1] or list(book)
    name = next((n for word in preferred for n in filled if plain(n) == word), filled[0])
    text = book[name].map(text_of).to_csv(header=False, index=False, quoting=csv.QUOTE_ALL)
    table = read_delimited(origin, io.StringIO(text, None), replace(options, separator="comma"))
    if len(filled) > 1:
        table = replace(table, remarks=(f"sheet {shown(name)} of {len(filled)}", *table.remarks))
    return table
