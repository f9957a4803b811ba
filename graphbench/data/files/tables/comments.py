"""Whether a line that starts with # or % is a comment, or a row whose id is a hashtag."""

import re
from collections import Counter

from graphbench.data.files.tables.dialect import cells_of
from graphbench.data.files.vocabulary import HEADINGS, is_number, named, named_ends, paired_ends
from graphbench.data.files.wording import shown
from graphbench.errors import GraphbenchError

COMMENT = r"^\s*[#%]"
SPACED_COMMENT = r"^\s*[#%]+(\s|$)"
# Neither a colour nor one of Excel's errors, such as #N/A and #REF!.
HASHTAG = re.compile(r"[#%](?![0-9a-fA-F]{6}$|N/A$|[A-Z/0]+[!?]$)[^\s#%]")


def are_rows(
    origin: str, comments: list[tuple[int, str]], head: list[str], first: int, separator: str
) -> bool:
    """`comments` are the lines in question, and `head` the other lines from line `first` on."""
    marked = [(n, line) for n, line in comments if re.match(r"\s*[#%][^\s#%]", line)]
    if not marked:
        return False
    rows = [cells_of(line, separator) for line in head]
    width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    shaped = {
        number: (line, cells)
        for number, line in marked
        if len(cells := cells_of(line, separator)) == width > 1 and all(cells[:2])
    }
    bare = [cells_of(line, separator) for line in head if '"' not in line]
    others = [*bare, *(cells for _, cells in shaped.values())]
    if any(len(row) > 1 and HASHTAG.match(row[1]) for row in others):
        return True  # such ids stand in the second column too

    cells_below = {cell for row in rows for cell in row[:2]}
    for number, (line, cells) in shaped.items():
        is_header = named_ends(cells) or (number < first and paired_ends(cells))
        if is_header or (number < first and (named(cells, HEADINGS) or ":" in cells[0])):
            continue
        like_a_row = separator != " " and (len(shaped) > 1 or is_number(cells[1]))
        known_node = cells[1] in cells_below and (separator != " " or not is_number(cells[1]))
        if number > first or like_a_row or known_node:
            raise GraphbenchError(
                f"{origin}, line {number}: {shown(line)} could be a comment or a row. Set "
                "data.comments=true to skip such lines, or data.comments=false to read them."
            )
    return False
