"""Text tables. Comments and empty lines are taken out, and pyarrow parses the rest."""

from collections.abc import Iterator
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from graphbench.data.files.options import Options
from graphbench.data.files.tables.dialect import (
    EDGE_DICTIONARY,
    cells_of,
    choose_separator,
    extent,
    lacks_index_name,
)
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.vocabulary import plain
from graphbench.data.files.wording import counted, shown
from graphbench.errors import GraphbenchError

BLOCK = 1 << 23  # characters cleaned at a time
SNIFFED = 200  # lines
COMMENT = r"^\s*[#%]"
EMPTY = r'^[\s,;|"]*$'


def read_delimited(origin: str, stream: IO[str], options: Options) -> RawTable:
    text, numbers, comments = pa.BufferOutputStream(), [], []
    separator, head = "", []
    for lines, number, skipped in _blocks(stream):
        comments += skipped
        if not len(lines):
            continue
        if not separator:
            head = lines[:SNIFFED].to_pylist()
            separator = choose_separator(origin, head, options.separator)
            if lacks_index_name(head, separator):
                head[0] = f'""{separator}{head[0]}'
                text.write(f'""{separator}'.encode())
        text.write(_joined(_regular(lines, separator)))
        numbers.append(number)
    if not head:
        hint = " Lines that start with # or % are comments: quote such ids." if comments else ""
        raise GraphbenchError(f"{origin} is empty: it has no rows.{hint}")

    keys = [*(options.ends or ()), options.relation, options.id_column, options.label_column]
    asked = {plain(key) for key in keys if isinstance(key, str)}
    start, width = extent(head, separator, asked)
    lines = np.concatenate(numbers)[start:]
    above = [line.lstrip("#% \t") for number, line in comments if number < lines[0]]
    _refuse_doubtful_comments(origin, comments[len(above) :], separator, width)
    columns, lines = _parsed(origin, text.getvalue(), separator, start, width, lines)
    remarks = [f"skipped the title {shown(head[0].rstrip(separator))}"] if start else []
    if comments:
        remarks.append(f"skipped {counted(len(comments), 'comment')}")
    # SNAP and KONECT part their comments with spaces, whatever parts their rows.
    cut = tuple(cells_of(line, separator if separator in line else " ") for line in above)
    return RawTable(origin, columns, lines=lines, comments=cut, remarks=tuple(remarks))


def _blocks(stream: IO[str]) -> Iterator[tuple[pa.Array, np.ndarray, list[tuple[int, str]]]]:
    """The lines that hold something, their numbers, and the comments with theirs."""
    first = 1
    while block := stream.read(BLOCK) + stream.readline():
        if "\0" in block:
            raise UnicodeError
        lines = pc.split_pattern(pa.array([block.removesuffix("\n")]), "\n").flatten()
        numbers = np.arange(first, first + len(lines), dtype=np.uint32)
        first += len(lines)
        skipped = np.asarray(pc.match_substring_regex(lines, f"{COMMENT}|{EMPTY}"))
        aside = lines.filter(skipped)
        said = np.asarray(pc.match_substring_regex(aside, COMMENT))
        comments = zip(numbers[skipped][said].tolist(), aside.filter(said).to_pylist(), strict=True)
        yield lines.filter(~skipped), numbers[~skipped], list(comments)


def _regular(lines: pa.Array, separator: str) -> pa.Array:
    """The lines without the spacing that pyarrow would take for cells or for part of one."""

    def holds(part: str) -> bool:
        return part.encode() in whole

    whole = _joined(lines).to_pybytes()
    if separator != " ":
        if holds(' "'):
            opening = f'(^|[{separator}]) +"([^"{separator}])'
            lines = pc.replace_substring_regex(lines, opening, r'\1"\2')
        return lines
    if holds(" {"):
        lines = pc.replace_substring_regex(lines, EDGE_DICTIONARY, "")
    if holds("# "):
        lines = pc.replace_substring_regex(lines, r'\s# [^"]*$', "")
    lines = pc.ascii_trim_whitespace(lines)
    if holds('"'):
        return pc.replace_substring_regex(lines, r'("[^"]*"|[^\s"]+)\s+', r"\1 ")
    return pc.binary_join(pc.ascii_split_whitespace(lines), " ")


def _joined(lines: pa.Array) -> pa.Buffer:
    ended = pa.concat_arrays([lines, pa.array([""])])
    return pc.binary_join(pa.ListArray.from_arrays([0, len(ended)], ended), "\n")[0].as_buffer()


def _refuse_doubtful_comments(
    origin: str, comments: list[tuple[int, str]], separator: str, width: int
) -> None:
    for number, line in comments:
        cells = cells_of(line, separator)
        if len(cells) == width and cells[0][1:2].isalnum() and all(cells[:2]):
            raise GraphbenchError(
                f"{origin}, line {number}: {shown(line)} could be a comment or a row. Put a space "
                f"after the {cells[0][0]} of a comment, or double quotes around an id."
            )


def _parsed(
    origin: str, text: pa.Buffer, separator: str, start: int, width: int, lines: np.ndarray
) -> tuple[list[pa.ChunkedArray], np.ndarray]:
    """The trimmed cells of the columns that hold any, and each row's line."""
    uneven: dict[int, str] = {}

    def set_aside(row: csv.InvalidRow) -> str:
        uneven[row.number - start - 1] = row.text
        return "skip"

    names = [str(column) for column in range(width)]
    table = csv.read_csv(
        text,
        csv.ReadOptions(column_names=names, skip_rows=start, use_threads=False, block_size=BLOCK),
        csv.ParseOptions(
            delimiter=separator, newlines_in_values=True, invalid_row_handler=set_aside
        ),
        csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    )
    padded = []
    for row, line in uneven.items():
        where = f"{origin}, line {lines[row]}"
        if "\n" in line and line.count('"') % 2:
            raise GraphbenchError(f"{where}: a quote is never closed. Close it or remove it.")
        cells = cells_of(line.replace("\n", " "), separator)
        if any(cells[width:]):
            raise GraphbenchError(
                f"{where}: {shown(line)} has {len(cells)} cells, not {width}. Put double quotes "
                f"around a cell that holds {separator!r}, or set data.separator."
            )
        padded.append(dict(zip(names, cells + [""] * width, strict=False)))
    if padded:
        even = np.delete(np.arange(len(table) + len(padded)), list(uneven))
        table = pa.concat_tables([table, pa.Table.from_pylist(padded, table.schema)])
        table = table.take(np.argsort(np.concatenate([even, list(uneven)])))
    if len(table) < len(lines):
        lines = _lines_of_rows(origin, table, lines)
    columns, trimmed = table.columns, []
    del table
    while columns:  # one at a time, so that a large file is not held twice
        column = pc.utf8_trim_whitespace(columns.pop(0))
        if pc.max(pc.binary_length(column)).as_py():
            trimmed.append(column)
    return trimmed, lines


def _lines_of_rows(origin: str, table: pa.Table, lines: np.ndarray) -> np.ndarray:
    """Where each row starts, when quoted cells run over several lines."""
    spans = 1 + sum(np.asarray(pc.count_substring(column, "\n")) for column in table.columns)
    starts = lines[np.minimum(np.cumsum(spans) - spans, len(lines) - 1)]
    if np.sum(spans) > len(lines):
        raise GraphbenchError(
            f"{origin}, line {starts[-1]}: a quote is never closed. Close it or remove it."
        )
    return starts
