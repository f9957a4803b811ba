"""What the first lines of a text table say about the rest: its separator, start and width."""

import csv
import re
from collections import Counter
from collections.abc import Sequence

from graphbench.data.files.options import Separator
from graphbench.data.files.vocabulary import HEADINGS, is_number, named, named_ends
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


def extent(rows: Sequence[list[str]], asked: set[str]) -> tuple[int, int]:
    """How many title rows stand above the table, and how many columns it has.

    `asked` holds the column names that the user gave.
    """
    usual = Counter(len(row) for row in reversed(rows)).most_common(1)[0][0]

    def is_data(index: int) -> bool:
        below = {cell for row in rows[index + 1 :] for cell in row[:2] if cell}
        return is_number(rows[index][0]) or (
            rows[index][0] in below and not named(rows[index][:1], HEADINGS)
        )

    def heading_words(row: list[str]) -> int:
        words = max(len(named(row, HEADINGS | asked)), 2 * (named_ends(row) is not None))
        return words if sum(map(bool, row)) > 1 and (words > 1 or len(row) == usual) else 0

    top = range(min(TITLE_LINES, len(rows)))
    top = top[: next((index + 1 for index in top if is_data(index)), None)]
    header = max(top, key=lambda index: (len(rows[index]) == usual, heading_words(rows[index])))
    if not heading_words(rows[header]):
        header = max(top, key=lambda index: heading_words(rows[index]))
    if heading_words(rows[header]):
        return header, len(rows[header])

    def is_title(row: list[str]) -> bool:
        return len(row) != usual or (sum(map(bool, row)) < 2 and not row[-1])

    start = next((index for index in top if not is_title(rows[index])), top[-1])
    # Rows may differ by an optional weight. Other extra cells mean an unquoted separator.
    widths = [len(row) for row in rows[start:] if all(is_number(c) for c in row[2:] if c)]
    return start, max([usual, *widths])
