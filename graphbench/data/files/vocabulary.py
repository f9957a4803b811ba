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
# Ends with a direction. Undirected lists are headed source and target, or from and to, too.
DIRECTED_PAIRS = [
    ("sender", "receiver"),
    ("sender", "recipient"),
    ("payer", "payee"),
    ("caller", "callee"),
    ("follower", "followee"),
    ("follower", "followed"),
    ("citing", "cited"),
    ("rater", "ratee"),
    ("buyer", "seller"),
    ("lender", "borrower"),
    ("exporter", "importer"),
    ("originator", "beneficiary"),
    ("origin", "destination"),
    ("origin", "dest"),
    ("parent", "child"),
]
TIMES = {"time", "timestamp", "datetime", "date", "ts", "t", "year", "step"}
MEASURES = {"weight", "amount", "value", "count", "score", "rating", "price", "cost", "sum"}
CATEGORIES = {"type", "kind", "category", "class", "label", "labels", "code", "relation"}
ID_WORDS = {"id", "ids", "idx", "index", "key", "uuid", "guid", "hash", "ref", "reference", "no"}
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
# The two sides of the usual bipartite graphs. Two columns of different kinds name different nodes.
KINDS = [
    {"user", "customer", "client", "person", "member", "author", "actor", "student", "patient"},
    {"item", "product", "movie", "film", "book", "song", "track", "artist", "game", "app", "video"},
    {"paper", "article", "document", "doc", "post", "page", "question", "project", "course"},
    {"group", "event", "venue", "business", "store", "shop", "merchant", "location", "place"},
    {"drug", "compound"},
    {"disease", "diagnosis"},
    {"gene", "protein"},
    {"word", "term", "tag", "keyword"},
]
ROLES = r"friend|follow|neighbo|manager|parent|other|source|target|src|dst|from|sender|reply|buyer"
# What R, pandas, Excel and databases write where an id is missing.
NO_ID = {"NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "None", "\\N"}
TOTALS = {"total", "totals", "grandtotal", "sum"}

NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|\.\d+)([eE][-+]?\d+)?")


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None


def is_integer(cell: str) -> bool:
    return re.fullmatch(r"-?\d+", cell) is not None


def counts_up(cells: Sequence[str]) -> bool:
    """Whether these are 0, 1, 2, ... or 1, 2, 3, ..., as a row index is."""
    return any(list(cells) == list(map(str, range(s, s + len(cells)))) for s in (0, 1))


def plain(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", name.casefold())


def words_of(name: str) -> list[str]:
    """The words of tx_id, txId or TX ID."""
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]


def names_an_id(name: str) -> bool:
    joined = r"(txn?|transaction|payment|order|invoice|edge|row|record|event|e)(id|number|num)"
    return bool(set(words_of(name)[-1:]) & ID_WORDS or re.fullmatch(f"{joined}|row", plain(name)))


def names_a_direction(first: str, second: str) -> bool:
    """Whether two columns such as payer_account and payee_account have a direction."""
    one, other = ({*words_of(name), plain(name).removesuffix("id")} for name in (first, second))
    return any((a in one and b in other) or (a in other and b in one) for a, b in DIRECTED_PAIRS)


def named(names: Sequence[str], words: Collection[str]) -> list[int]:
    return [column for column, name in enumerate(names) if plain(name) in words]


def named_ends(names: Sequence[str]) -> tuple[int, int] | None:
    """The columns called source and target, FromNodeId and ToNodeId, or the like."""
    words = [
        re.sub(r"(?<=.)(node|account)?(id|name)?$", "", plain(name), count=1) for name in names
    ]
    for first, second in END_PAIRS + DIRECTED_PAIRS:
        if first in words and second in words:
            return words.index(first), words.index(second)
    return None


def kind_of(name: str) -> int | None:
    """Which of the KINDS a column called user, userId or user_no holds."""
    word = re.sub(r"s?(id|idx|index|no|number)?$", "", plain(name), count=1)
    return next((i for i, words in enumerate(KINDS) if {word, f"{word}s"} & words), None)


def paired_ends(names: Sequence[str]) -> tuple[int, int] | None:
    """The columns called protein1 and protein2, or node_a and node_b. Ids look like this too."""
    words = [plain(name) for name in names[:20]]
    for (first, one), (second, other) in combinations(enumerate(words), 2):
        if len(one) > 1 and one[:-1] == other[:-1] and {one[-1], other[-1]} in ({*"12"}, {*"ab"}):
            return (first, second) if one < other else (second, first)
    return None
