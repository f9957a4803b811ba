"""GML. networkx refuses what igraph, yEd and Cytoscape write, such as NaN and repeated edges."""

import html
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from graphbench.data.files.graphs.records import Record, from_records, take_names
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.text import read_text
from graphbench.data.files.union import one_or_union
from graphbench.data.files.wording import shown

Pairs = list[tuple[str, Any]]

TOKEN = re.compile(r'"[^"]*"|#.*|[\[\]]|[^\s\[\]]+')
LIST_START = "_networkx_list_start"  # how networkx marks a list of one value


def read_gml(path: Path, options: Options) -> RawGraph:
    text, encoding = read_text(path, options.encoding)
    graphs = [_graph(str(path), value) for key, value in _parsed(text) if key == "graph"]
    raw = one_or_union(str(path), graphs)
    raw.remarks.append(encoding)
    return raw


def _graph(origin: str, pairs: Pairs) -> RawGraph:
    nodes = [_record(value) for key, value in pairs if key == "node"]
    edges = [_record(value) for key, value in pairs if key == "edge"]
    if len({node.get("id") for node in nodes}) < len(nodes):
        raise ValueError("two nodes have one id")
    for edge in edges:
        for key in ("id", "key"):
            edge.pop(key, None)
    raw = from_records(
        origin,
        [(node.pop("id", None), node) for node in nodes],
        [(edge.pop("source", None), edge.pop("target", None), edge) for edge in edges],
        bool(dict(pairs).get("directed")),
    )
    return take_names(raw, generated_ids=True, keys=("label", "name"))


def _parsed(text: str) -> Pairs:
    """Each key with its value, which is again such a list where it stands in brackets."""
    open_lists: list[Pairs] = [[]]
    tokens = (token for token in TOKEN.findall(text) if token[0] != "#")
    for key in tokens:
        if key == "]" and len(open_lists) > 1:
            open_lists.pop()
            continue
        value = next(tokens, "]")
        if key[0] in '[]"' or value == "]":
            raise ValueError(f"{shown(key)} is not a key with a value")
        inner: Pairs = []
        open_lists[-1].append((key, inner if value == "[" else _value(value)))
        if value == "[":
            open_lists.append(inner)
    if len(open_lists) > 1:
        raise ValueError("a [ is never closed")
    return open_lists[0]


def _value(token: str) -> Any:
    if token[0] == '"':
        return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), token[1:-1])
    for kind in (int, float):
        with suppress(ValueError):
            return kind(token)
    return token


def _record(pairs: Pairs) -> Record:
    """A repeated key gives a list. Nested values, such as graphics, are left out."""
    values: dict[str, list[Any]] = {}
    for key, value in pairs:
        if not isinstance(value, list):
            values.setdefault(key, []).append(value)
    return {
        key: each[0] if len(each) == 1 else [value for value in each if value != LIST_START]
        for key, each in values.items()
    }
