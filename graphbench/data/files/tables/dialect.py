"""What the first lines of a text table say about the rest: its separator, start and width."""

import csv
import re
from collections import Counter
from collections.abc import Sequence

from graphbench.data.files.options import Separator
from graphbench.data.files.vocabulary import HEADINGS, IDS, is_number, named, named_ends, plain
from graphbench.errors import GraphbenchError

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "space": " "}
EDGE_DICTIONARY = r" \{('.*)?\}$"  # what networkx's write_edgelist puts after each edge
TITLE_LINES = 10


def cells_of(line: str, separator: str) -> list[str]:
    if separator == " ":
        line = " ".join(re.sub(EDGE_DICTIONARY, "", line).split())
    cells = next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def choose_separator(origin: str, lines: Sequence[str], wanted: Separator | None) -> str:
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
        return " "
    if agreement(" ") == len(lines) and not any("|" in line.split() for line in lines):
        raise GraphbenchError(
            f"{origin}: either spaces or | could part the cells. "
            "Set data.separator=space or data.separator=pipe."
        )
    return "|"


def _spaced(lines: Sequence[str], rival: str) -> bool:
    """Whether spaces part the nodes, and the rival only occurs in what follows them."""

    def fits(line: str) -> bool:
        words = re.sub(EDGE_DICTIONARY, "", line).split()
        if rival == "\t":
            return " " in line.split("\t")[0].strip() and all(map(is_number, words))
        return len(words) > 1 and rival not in "".join(words[:2]) and all(map(is_number, words[2:]))

    return all(map(fits, lines))


def lacks_index_name(lines: Sequence[str], separator: str) -> bool:
    """R's write.table numbers the rows in a first column, and gives that no cell in the header."""
    widths = [len(cells_of(line, separator)) for line in lines[:2]]
    return (
        len(widths) == 2
        and widths[0] + 1 == widths[1]
        and lines[0][0] == '"'
        and lines[1].startswith('"1"')
    )


def extent(lines: Sequence[str], separator: str, asked: set[str]) -> tuple[int, int]:
    """How many title rows stand above the table, and how many columns it has.

    `asked` holds the column names that the user gave.
    """
    rows = [cells_of(line, separator) for line in lines]
    usual = Counter(len(row) for row in reversed(rows)).most_common(1)[0][0]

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
        if separator != " " or len(rows[header]) <= usual + 1:
            return header, len(rows[header])
    start = next((index for index in top if not is_title(rows[index])), top[-1])
    # Rows may differ by an optional weight. Other extra cells mean an unquoted separator.
    widths = [len(row) for row in rows[start:] if all(is_number(c) for c in row[2:] if c)]
    return start, max([usual, *widths])
