"""The column names that people and their tools use."""

import re
from collections.abc import Collection, Sequence
from itertools import combinations

END_PAIRS = [
    ("source", "target"),
    ("source", "destination"),
    ("source", "dest"),
    ("origin", "destination"),
    ("origin", "dest"),
    ("src", "dst"),
    ("src", "dest"),
    ("src", "tgt"),
    ("from", "to"),
    ("head", "tail"),
    ("subject", "object"),
    ("sender", "receiver"),
    ("sender", "recipient"),
    ("parent", "child"),
    ("u", "v"),
    ("start", "end"),
]
RELATIONS = {"relation", "relationship", "predicate", "rel"}
NEVER_ENDS = {"weight", "score", "count", "label"}
EDGE_EXTRAS = NEVER_ENDS | {"", "id", "edge", "edgeid", "index", "key", "value", "type"}
EDGE_EXTRAS |= {"time", "timestamp", "date", "year", "note", "notes", "comment"}
IDS = {"id", "node", "nodeid", "vertex", "vertexid", "name", "nodename", "file", "filename"}
IDS |= {"graph", "graphid"}
LABELS = {"label", "labels", "class"}
LABEL_LIKE = LABELS | {"category", "group", "community", "cluster", "role", "type", "target", "y"}
# Words that mark a row as the header, so that whatever stands above it is a title.
HEADINGS = (
    {word for pair in END_PAIRS[:-2] for word in pair} | {"weight", "relation"} | IDS | LABELS
)

NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|\.\d+)([eE][-+]?\d+)?")


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None


def plain(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", name.casefold())


def named(names: Sequence[str], words: Collection[str]) -> list[int]:
    return [column for column, name in enumerate(names) if plain(name) in words]


def named_ends(names: Sequence[str]) -> tuple[int, int] | None:
    """The columns called source and target, FromNodeId and ToNodeId, or the like."""
    words = [re.sub(r"(?<=.)(node)?(id|name)?$", "", plain(name), count=1) for name in names]
    for first, second in END_PAIRS:
        if first in words and second in words:
            return words.index(first), words.index(second)
    return None


def paired_ends(names: Sequence[str]) -> tuple[int, int] | None:
    """The columns called protein1 and protein2, or node_a and node_b. Ids look like this too."""
    words = [plain(name) for name in names[:20]]
    for (first, one), (second, other) in combinations(enumerate(words), 2):
        if len(one) > 1 and one[:-1] == other[:-1] and {one[-1], other[-1]} in ({*"12"}, {*"ab"}):
            return (first, second) if one < other else (second, first)
    return None
