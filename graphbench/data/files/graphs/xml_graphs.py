"""GraphML and GEXF. networkx refuses valid files, and loses the nodes inside other nodes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from graphbench.data.files.graphs.records import Record, from_records, take_names
from graphbench.data.files.ids import matching
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.text import open_bytes
from graphbench.data.files.union import one_or_union
from graphbench.data.files.wording import counted

INTEGERS = ("int", "integer", "long", "short", "byte", "biginteger")
FLOATS = ("float", "double", "bigdecimal")
GENERATED_IDS = r"^n\d+(::n\d+)*$"  # igraph's and yEd's


def read_xml(path: Path, options: Options) -> RawGraph:
    with open_bytes(path) as stream:
        root = ElementTree.parse(stream).getroot()
    for element in root.iter():  # each version and tool has a namespace of its own
        element.tag = element.tag.rpartition("}")[2]
    if root.tag not in ("graphml", "gexf"):
        raise ValueError(f"it starts with <{root.tag}>")
    read = _graphml if root.tag == "graphml" else _gexf
    return one_or_union(str(path), [read(str(path), root, each) for each in root.findall("graph")])


def _value(text: str | None, kind: str) -> Any:
    """What does not parse stays text, and is reported only if it is used."""
    if text is None:
        return None
    with suppress(ValueError, KeyError):
        if kind.startswith("list"):
            parts = re.split(r"[,;|]", text.strip("[]() "))
            return [_value(part.strip(), kind.removeprefix("list")) for part in parts if part]
        if kind == "boolean":
            return {"true": True, "1": True, "false": False, "0": False}[text.strip().lower()]
        if kind in INTEGERS + FLOATS:
            return int(text) if kind in INTEGERS else float(text)
    return text


def _graphml(origin: str, root: Element, graph: Element) -> RawGraph:
    keys = {
        key.get("id"): (key.get("attr.name") or key.get("id"), key.get("attr.type", ""))
        for key in root.findall("key")
        if not key.get("yfiles.type")
    }
    defaults: dict[str, Record] = {"node": {}, "edge": {}}
    for key in root.findall("key[default]"):
        for tag, values in defaults.items():
            if key.get("for", "all") in (tag, "all") and key.get("id") in keys:
                name, kind = keys[key.get("id")]
                values[name] = _value(key.findtext("default") or None, kind)

    def record(element: Element) -> Record:
        values = dict(defaults[element.tag])
        for data in element.findall("data"):
            if len(data):  # yEd keeps the caption among the graphics
                caption = data.findtext(f".//{element.tag.title()}Label") or data.findtext(
                    ".//Text"
                )
                if caption and caption.strip():
                    values.setdefault("label", caption.strip())
            elif data.get("key") in keys:
                name, kind = keys[data.get("key")]
                values[name] = _value(data.text, kind)
        return values

    def edges_of(level: Element) -> Iterator[tuple[Element, bool]]:
        usual = str(level.get("edgedefault") == "directed").lower()
        for edge in level.findall("edge"):
            yield edge, edge.get("directed", usual) in ("true", "1")

    edges = [each for level in graph.iter("graph") for each in edges_of(level)]
    raw = from_records(
        origin,
        [(node.get("id"), record(node)) for node in graph.iter("node")],
        [(edge.get("source"), edge.get("target"), record(edge)) for edge, _ in edges],
        [directed for _, directed in edges],
    )
    if hyperedges := len(graph.findall(".//hyperedge")):
        raw.remarks.append(f"ignored {counted(hyperedges, 'hyperedge')}")
    from_cytoscape = bool({"SUID", "shared name"} & set(raw.node_data))
    return take_names(raw, from_cytoscape or bool(matching(raw.ids, GENERATED_IDS).all()))


def _gexf(origin: str, root: Element, graph: Element) -> RawGraph:
    keys: dict[tuple[str | None, str | None], tuple[str | None, str]] = {}
    defaults: dict[str | None, Record] = {"node": {}, "edge": {}}
    for group in graph.findall("attributes"):
        for key in group.findall("attribute"):
            name, kind = key.get("title") or key.get("id"), key.get("type", "")
            keys[group.get("class"), key.get("id")] = name, kind
            if (default := key.findtext("default")) and group.get("class") in defaults:
                defaults[group.get("class")][name] = _value(default, kind)

    def record(element: Element) -> Record:
        values = dict(defaults[element.tag])
        for name in ("label", "weight", "kind", "start", "end", "timestamp"):
            if name in element.attrib:
                values[name] = _value(element.get(name), "double" if name == "weight" else "")
        for cell in element.findall("attvalues/attvalue"):
            key = cell.get("for", cell.get("id"))
            title, kind = keys.get((element.tag, key), (key, ""))
            if title != "networkx_key":
                values[title] = _value(cell.get("value"), kind)
        return values

    edges, usual = list(graph.iter("edge")), graph.get("defaultedgetype")
    raw = from_records(
        origin,
        [(node.get("id"), record(node)) for node in graph.iter("node")],
        [(edge.get("source"), edge.get("target"), record(edge)) for edge in edges],
        [edge.get("type", usual) == "directed" for edge in edges],
    )
    return take_names(raw, generated_ids=False)
