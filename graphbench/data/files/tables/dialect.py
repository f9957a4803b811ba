"""What the first lines of a text table say about the rest: its separator, start and width."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from graphbench.data.files.options import Separator
from graphbench.data.files.vocabulary import (
    HEADINGS,
    IDS,
    is_integer,
    is_number,
    named,
    named_ends,
    plain,
)
from graphbench.errors import GraphbenchError

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "space": " "}
QUOTED = r'"[^"]*"'
TITLE_LINES = 10
SNIFFED = 100_000  # characters of a line


def cells_of(line: str, separator: str) -> list[str]:
    if separator == " ":
        line = " ".join(line.split())
    cells = line.split(separator)
    if '"' in line:
        with suppress(csv.Error):  # raised for an overlong cell, as a wrong separator gives
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def choose_separator(origin: str, lines: Sequence[str], wanted: Separator | None) -> str:
    # What stands in quotes says nothing about the separator.
    lines = [re.sub(QUOTED, "0", line[:SNIFFED]) for line in lines]

    def agreement(separator: str) -> int:
        """How many lines it cuts into the commonest number of cells; 0 unless it cuts half."""
        widths = [width for line in lines if (width := len(cells_of(line, separator))) > 1]
        return max(Counter(widths).values()) if 2 * len(widths) >= len(lines) else 0

    if wanted and agreement(SEPARATORS[wanted]):
        return SEPARATORS[wanted]
    best = max("\t;,", key=agreement)
    if agreement(best):
        return " " if _spaced(lines[len(lines) // 2 :], best) else best
    if not agreement("|"):
        # Most lines of an adjacency list may hold a single node.
        return max(" \t;,", key=lambda each: sum(each in line.strip() for line in lines))
    if agreement(" ") == len(lines) and not any("|" in line.split() for line in lines):
        raise GraphbenchError(
            f"{origin}: either spaces or | could part the cells. "
            "Set data.separator=space or data.separator=pipe."
        )
    return "|"


def _spaced(lines: Sequence[str], rival: str) -> bool:
    """Whether spaces part the nodes, and the rival only occurs in what follows them."""

    def fits(line: str) -> bool:
        words = line.split()
        if rival == "\t":
            return " " in line.split("\t")[0].strip() and all(map(is_number, words))
        return len(words) > 1 and rival not in "".join(words[:2]) and all(map(is_number, words[2:]))

    return all(map(fits, lines))


def quotes_all_text(lines: Sequence[str]) -> bool:
    """Whether the file is written as R writes one, where an NA without quotes is no value."""
    bare = re.split(r"[\s,;|]+", re.sub(QUOTED, "", "\n".join(lines)))
    words = {word for word in bare if re.search(r"[^\d.:eE+-]", word)}
    return lines[0][0] == '"' and words <= {"NA", "NaN", "Inf", "-Inf", "TRUE", "FALSE"}


def lacks_index_name(rows: Sequence[list[str]], quoted: bool) -> bool:
    """R's write.table puts the rows' names in a first column, which has no cell in the header."""
    header, body = rows[0], rows[1:]
    if {len(row) for row in body} != {len(header) + 1} or any(map(is_number, header)):
        return False
    index = [row[0] for row in body]
    if len(header) < 2 and not quoted:  # more likely a title
        return bool(named(header, HEADINGS)) and len(set(index)) == len(index)
    if not all(row[-1] for row in body):
        return False
    if quoted:
        return len(set(index)) == len(index)
    is_heading = named_ends(header) or all(re.fullmatch(r"[VX]\d+", name) for name in header)
    rising = all(map(is_integer, index)) and all(int(a) < int(b) for a, b in pairwise(index))
    return bool(is_heading) and rising


def extent(rows: Sequence[list[str]], count: int, spaced: bool, asked: set[str]) -> tuple[int, int]:
    """How many title rows stand above the table, and how many columns it has.

    `rows` are the first of `count` rows, and `asked` holds the column names that the user gave.
    """
    usual = Counter(len(row) for row in reversed(rows)).most_common(1)[0][0]
    if usual > 2 and list(filter(None, rows[0])) == [str(count - 1), str(usual - 1)]:
        return 1, usual  # word2vec's format starts with the number of rows and their length

    def is_data(index: int) -> bool:
        below = {cell for row in rows[index + 1 :] for cell in row[:2] if cell}
        return is_number(rows[index][0]) or (
            rows[index][0] in below and not named(rows[index][:1], HEADINGS)
        )

    def is_title(row: list[str]) -> bool:
        return len(row) != usual or (sum(map(bool, row)) < 2 and not row[-1])

    def is_header(index: int) -> bool:
        """One such word could be a node or a class, so it takes two, or numbers below."""
        row = rows[index]
        numbers = [any(map(is_number, each)) for each in rows[: index + 2]]
        if named(row, IDS) and numbers == [False] * (index + 1) + [True]:
            return True
        words = {plain(row[column]) for column in named(row, HEADINGS | asked)}
        return len(words) > 1 or named_ends(row) is not None

    top = range(min(TITLE_LINES, len(rows)))
    top = top[: next((index + 1 for index in top if is_data(index)), None)]
    if headers := [index for index in top if is_header(index)]:
        header = next((index for index in headers if len(rows[index]) == usual), headers[-1])
        # A title in a table of spaces may use these words too, but it is longer than the rows.
        if not spaced or len(rows[header]) <= usual + 1:
            return header, len(rows[header])
    start = next((index for index in top if not is_title(rows[index])), top[-1])
    # Rows may differ by an optional weight. Other extra cells mean an unquoted separator.
    widths = [len(row) for row in rows[start:] if all(is_number(c) for c in row[2:] if c)]
    return start, max([usual, *widths])
