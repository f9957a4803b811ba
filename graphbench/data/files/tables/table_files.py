"""The cells of a text file, Parquet, a workbook, JSON or numpy's arrays."""

import csv
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from graphbench.data.files import formats
from graphbench.data.files.ids import numbered, text_of
from graphbench.data.files.options import Options
from graphbench.data.files.tables.delimited import read_delimited
from graphbench.data.files.tables.grid import CellGrid
from graphbench.data.files.tables.raw_table import SEEN_EDGES, RawTable
from graphbench.data.files.text import open_bytes, read_text
from graphbench.data.files.vocabulary import plain
from graphbench.data.files.wording import listed, reading, shown
from graphbench.errors import GraphbenchError


def read_table(path: Path, options: Options, sheets: tuple[str, ...]) -> RawTable:
    formats.refuse_unreadable(path)
    with reading(path, "a table"):
        return read_grid(path, options, sheets).table()


def read_grid(path: Path, options: Options, sheets: tuple[str, ...]) -> CellGrid:
    """`sheets` are the names to look for in a workbook of several, best first."""
    suffix = formats.suffix_of(path)
    if suffix in formats.WORKBOOKS:
        return _sheet(path, options, sheets)
    if suffix in formats.PARQUET:
        table = _parquet(path)
    elif suffix == ".npz":
        table = _npz(path)
    elif suffix == ".npy":
        table = _npy(path)
    elif suffix == ".json":
        table = _json(path, options)
    else:
        return _text(path, options)
    if not len(table):
        raise GraphbenchError(f"{path} is empty: it has no rows.")
    return CellGrid.of_table(table)


def _text(path: Path, options: Options) -> CellGrid:
    files = [part for part in formats.parts_of(path) if part.stat().st_size] or [path]
    parts = [read_text(file, options.encoding) for file in files]
    texts, encodings = zip(*parts, strict=True)
    return read_delimited(str(path), "\n".join(texts), options, tuple(dict.fromkeys(encodings)))


def _parquet(path: Path) -> RawTable:
    from pyarrow import parquet

    if path.is_dir():
        table = parquet.read_table(path, use_threads=False)
    else:
        with open_bytes(path) as stream:
            table = parquet.ParquetFile(stream).read(use_threads=False)
    # Of an index that counts evenly, pandas saves only the bounds.
    for index in (table.schema.pandas_metadata or {}).get("index_columns", ()):
        if isinstance(index, dict) and index["name"] not in (None, *table.column_names):
            ids = np.arange(index["start"], index["stop"], index["step"])
            if len(ids) == len(table):  # not so for a table in parts
                table = table.add_column(0, str(index["name"]), [ids])
    # pandas saves an index last, and under this name if it had none.
    names = ["" if name.startswith("__index_level_") else name for name in table.column_names]
    order = sorted(range(len(names)), key=lambda column: names[column] != "")
    attrs = json.loads((table.schema.metadata or {}).get(b"PANDAS_ATTRS", "{}"))
    return RawTable(
        str(path),
        [table.column(column) for column in order],
        [names[column] for column in order],
        seen_edges=attrs.get(SEEN_EDGES),
    )


def _npz(path: Path) -> RawTable:
    """The vectors that `graphbench embed` writes."""
    with open_bytes(path) as stream, np.load(stream) as arrays:
        keys = {key: arrays[key] for key in ("node", "target", "graph") if key in arrays}
        if "vectors" not in arrays or not {"node", "graph"} & set(keys):
            raise GraphbenchError(
                f"{path} should hold the arrays node and vectors, not {listed(list(arrays))}."
            )
        vectors = arrays["vectors"]
        seen = arrays[SEEN_EDGES].tobytes().decode() if SEEN_EDGES in arrays else None
    if vectors.ndim != 2 or any(len(vectors) != len(cells) for cells in keys.values()):
        raise GraphbenchError(f"{path}: vectors should have one row for each entry of node.")
    columns = [pa.chunked_array([pa.array(values)]) for values in (*keys.values(), *vectors.T)]
    names = [*keys, *(f"d{index}" for index in range(vectors.shape[1]))]
    return RawTable(str(path), columns, names, seen_edges=seen)


def _npy(path: Path) -> RawTable:
    """Row i belongs to the node whose id is i."""
    with open_bytes(path) as stream:
        values = np.load(stream)
    values = values.reshape(len(values), -1)
    columns = [pa.chunked_array([cells]) for cells in (numbered(len(values)), *values.T)]
    return RawTable(str(path), columns, ["node", *map(str, range(values.shape[1]))])


def _json(path: Path, options: Options) -> RawTable:
    """A list of records, or an object with a value, list or record for each id."""
    text, encoding = read_text(path, options.encoding)
    content: Any = json.loads(text)
    if isinstance(content, list):
        frame = pd.DataFrame(content, dtype=object)
    elif all(isinstance(value, dict) for value in content.values()):
        frame = pd.DataFrame(list(content.values()), dtype=object)
        frame.insert(0, "node", list(content))
    else:
        frame = pd.DataFrame({"node": list(content), "value": list(content.values())}, dtype=object)
    return replace(RawTable.from_frame(str(path), frame), remarks=(encoding,))


def _sheet(path: Path, options: Options, preferred: tuple[str, ...]) -> CellGrid:
    """Goes through CSV, so that titles and empty rows are handled as they are in text."""
    with open_bytes(path) as stream, pd.ExcelFile(stream, engine="openpyxl") as file:
        visible = [sheet.title for sheet in file.book.worksheets if sheet.sheet_state == "visible"]
        book = pd.read_excel(file, visible, header=None, dtype=object, na_filter=False)
    filled = [name for name, frame in book.items() if frame.shape[1] > 1] or list(book)
    name = next((n for word in preferred for n in filled if plain(n) == word), filled[0])
    # pandas gives NaN for an error such as #N/A, and "" for an empty cell.
    cells = book[name].map(lambda cell: "#N/A" if pd.isna(cell) else text_of(cell))
    text = cells.to_csv(header=False, index=False, quoting=csv.QUOTE_ALL)
    remarks = (f"sheet {shown(name)} of {len(filled)}",) if len(filled) > 1 else ()
    return read_delimited(str(path), text, replace(options, separator="comma"), remarks)
