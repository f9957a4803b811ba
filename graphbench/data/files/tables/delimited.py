"""Text tables. Comments and empty lines are taken out, and pyarrow parses the rest."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from graphbench.data.files.ids import matching
from graphbench.data.files.options import Options
from graphbench.data.files.tables import dialect
from graphbench.data.files.tables.comments import COMMENT, SPACED_COMMENT, are_rows
from graphbench.data.files.tables.dialect import cells_of
from graphbench.data.files.tables.grid import SAMPLED, CellGrid
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.vocabulary import is_number, plain
from graphbench.data.files.wording import counted, shown
from graphbench.errors import GraphbenchError

BLOCK = 1 << 23  # characters cleaned at a time
EMPTY = r'^[\s,;|"]*$|^sep=.$|^```\w*$'  # or Excel's hint at the separator, or a code fence
# networkx writes a node that is a tuple, and an edge's dictionary, without quotes.
TUPLE = r"\([^()\"]*, (?:[^()\"]|\([^()\"]*\))*\)"
DICTIONARY = r"^(?P<ends>.*?[ ,;\t])(?P<values>\{(?:'.*)?\})$"


@dataclass(eq=False)
class Cleaned:
    """The lines that hold cells."""

    text: pa.Buffer
    numbers: np.ndarray
    separator: str
    head: list[str]
    comments: list[tuple[int, str]]

    def rows(self) -> Iterator[list[str]]:
        lines = io.TextIOWrapper(pa.BufferReader(self.text), "utf-8", newline="\n")
        return (cells_of(line.removesuffix("\n"), self.separator) for line in lines)


def read_delimited(origin: str, text: str, options: Options, remarks: tuple[str, ...]) -> CellGrid:
    pattern = SPACED_COMMENT if options.comments is False else COMMENT
    lines = _cleaned(origin, text, pattern, options)
    if options.comments is None and are_rows(
        origin, lines.comments, lines.head, lines.numbers[0], lines.separator
    ):
        lines = _cleaned(origin, text, SPACED_COMMENT, options)
        remarks += ("read ids that start with # or %",)
    if lines.comments:
        remarks += (f"skipped {counted(len(lines.comments), 'comment')}",)
    return CellGrid(
        origin,
        len(lines.numbers),
        lines.rows,
        lambda: _table(origin, lines, options, remarks),
        lines.numbers,
        _comments_above(lines, 0),
        remarks,
    )


def _comments_above(lines: Cleaned, row: int) -> tuple[str, ...]:
    first = lines.numbers[row]
    return tuple(line.lstrip("#% \t") for number, line in lines.comments if number < first)


def _cleaned(origin: str, text: str, comment: str, options: Options) -> Cleaned:
    kept, numbers, comments = bytearray(), [], []
    separator, head, tuples = "", [], False
    for lines, number, skipped in _blocks(text, comment):
        comments += skipped
        if not len(lines):
            continue
        if not separator:
            tuples = bool(matching(lines[:SAMPLED], f"^{TUPLE}($|[ ,;\\t])").all())
        if tuples:
            lines = pc.replace_substring_regex(lines, TUPLE, r'"\0"')
        lines = _with_dictionaries_quoted(lines)
        if not separator:
            head = lines[:SAMPLED].to_pylist()
            separator = dialect.choose_separator(origin, head, options.separator)
        kept += _regular(lines, separator)
        numbers.append(number)
    if not head:
        hint = " If its lines start with # or % and are rows, set data.comments=false."
        raise GraphbenchError(f"{origin} is empty: it has no rows.{hint if comments else ''}")
    return Cleaned(pa.py_buffer(kept), np.concatenate(numbers), separator, head, comments)


def _blocks(
    text: str, comment: str
) -> Iterator[tuple[pa.Array, np.ndarray, list[tuple[int, str]]]]:
    """The lines that hold something, their numbers, and the comments with theirs."""
    first, start, line_end = 1, 0, re.compile(r"\r\n?|\n|\Z")
    while start < len(text):
        end = next(line_end.finditer(text, min(start + BLOCK, len(text)))).end()
        block, start = text[start:end], end
        if "\r" in block:
            block = block.replace("\r\n", "\n").replace("\r", "\n")
        lines = pc.split_pattern(pa.array([block.removesuffix("\n")]), "\n").flatten()
        numbers = np.arange(first, first + len(lines), dtype=np.uint32)
        first += len(lines)
        skipped = matching(lines, f"{comment}|{EMPTY}")
        aside = lines.filter(skipped)
        said = matching(aside, comment)
        comments = zip(numbers[skipped][said].tolist(), aside.filter(said).to_pylist(), strict=True)
        yield lines.filter(~skipped), numbers[~skipped], list(comments)


def _with_dictionaries_quoted(lines: pa.Array) -> pa.Array:
    if not pc.any(pc.ends_with(lines, "}")).as_py():
        return lines
    parts = pc.extract_regex(lines, DICTIONARY)
    values = pc.replace_substring(pc.struct_field(parts, "values"), '"', "'")
    quoted = pc.binary_join_element_wise(pc.struct_field(parts, "ends"), values, "", '"')
    return pc.coalesce(quoted, lines)


def _regular(lines: pa.Array, separator: str) -> bytes:
    """The lines without the spacing that pyarrow would take for cells or for part of one."""
    whole = _joined(lines)
    if separator != " ":
        if b'"' not in whole or b' "' not in whole:  # a single byte is found far faster
            return whole
        opening = f'(^|[{separator}]) +"([^"{separator}])'
        return _joined(pc.replace_substring_regex(lines, opening, r'\1"\2'))
    if b"# " in whole:
        lines = pc.replace_substring_regex(lines, r'\s# [^"]*$', "")
    lines = pc.ascii_trim_whitespace(lines)
    if b'"' in whole:
        return _joined(pc.replace_substring_regex(lines, r'("[^"]*"|[^\s"]+)\s+', r"\1 "))
    return _joined(pc.binary_join(pc.ascii_split_whitespace(lines), " "))


def _joined(lines: pa.Array) -> bytes:
    ended = pa.concat_arrays([lines, pa.array([""])])
    text = pc.binary_join(pa.ListArray.from_arrays([0, len(ended)], ended), "\n")[0]
    return text.as_buffer().to_pybytes()


def _table(origin: str, lines: Cleaned, options: Options, remarks: tuple[str, ...]) -> RawTable:
    text, separator, numbers = lines.text, lines.separator, lines.numbers
    head = list(islice(lines.rows(), SAMPLED))
    quoted = dialect.quotes_all_text(lines.head)
    if dialect.lacks_index_name(head, quoted):
        head[0].insert(0, "")
        text = pa.py_buffer(f'""{separator}'.encode() + text)
    keys = [*(options.ends or ()), options.relation, options.id_column, *options.label_columns]
    keys.append(options.smiles_column)
    asked = {plain(key) for key in keys if isinstance(key, str)}
    start, width = dialect.extent(head, len(numbers), separator == " ", asked)
    if start:
        remarks += (f"skipped the title {shown(lines.head[0].rstrip(separator))}",)
    ragged = len({len(row) for row in head[start:]}) > 1 and is_number(head[start][-1])
    if options.label_kind == "multi":  # a line lists any number of labels
        width = max(width, *map(len, islice(lines.rows(), start, None)))
    columns, numbers = _parsed(
        origin, text, separator, start, width, numbers[start:], quoted, ragged
    )
    # SNAP and KONECT part their comments with spaces, whatever parts their rows.
    comments = tuple(
        cells_of(line, separator if separator in line else " ")
        for line in _comments_above(lines, start)
    )
    return RawTable(origin, columns, None, numbers, comments, remarks, marks_missing=quoted)


def _parsed(
    origin: str,
    text: pa.Buffer,
    separator: str,
    start: int,
    width: int,
    lines: np.ndarray,
    quoted: bool,
    ragged: bool,
) -> tuple[list[pa.ChunkedArray], np.ndarray]:
    """The trimmed cells of the columns that hold any, and each row's line.

    In a `quoted` file a bare NA is null, and in a `ragged` one a row may end in further numbers.
    """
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
        csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()),
            null_values=["NA"],
            strings_can_be_null=quoted,
            quoted_strings_can_be_null=False,
        ),
    )
    padded = []
    for row, line in uneven.items():
        where = f"{origin}, line {lines[row]}"
        if "\n" in line and line.count('"') % 2:
            raise GraphbenchError(f"{where}: a quote is never closed. Close it or remove it.")
        cells = cells_of(line.replace("\n", " "), separator)
        if ragged and cells[width:] and all(map(is_number, cells[width:])):
            widest = max(each.count(separator) + 1 for each in uneven.values())
            return _parsed(origin, text, separator, start, widest, lines, quoted, False)
        if any(cells[width:]):
            raise GraphbenchError(
                f"{where}: {shown(line)} has {len(cells)} cells, not {width}. Put double quotes "
                f"around a cell that holds {separator!r}, or set data.separator or data.format."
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
        if column.null_count or pc.max(pc.binary_length(column)).as_py():
            trimmed.append(column)
    return trimmed, lines


def _lines_of_rows(origin: str, table: pa.Table, lines: np.ndarray) -> np.ndarray:
    """Where each row starts, when quoted cells run over several lines."""
    spans = 1 + sum(
        np.asarray(pc.count_substring(column, "\n").fill_null(0)) for column in table.columns
    )
    starts = lines[np.minimum(np.cumsum(spans) - spans, len(lines) - 1)]
    if np.sum(spans) > len(lines):
        raise GraphbenchError(
            f"{origin}, line {starts[-1]}: a quote is never closed. Close it or remove it."
        )
    return starts
