"""Graphs in JSON, as networkx, D3, Cytoscape, vis.js and graphology write them."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from graphbench.data.files.graphs.records import Edge, Record, from_records, take_names
from graphbench.data.files.ids import text_of
from graphbench.data.files.layouts import edge_table
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.grid import CellGrid
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.text import read_text
from graphbench.errors import GraphbenchError


def read_json(path: Path, options: Options) -> RawGraph:
    text, encoding = read_text(path, options.encoding)
    raw = _graph(str(path), json.loads(text), options)
    raw.remarks.append(encoding)
    return raw


def _graph(origin: str, content: Any, options: Options) -> RawGraph:
    if isinstance(content, list) and content and all(isinstance(each, dict) for each in content):
        table = RawTable.from_frame(origin, pd.DataFrame(content, dtype=object))
        return edge_table.read(CellGrid.of_table(table), options)
    content = content if isinstance(content, dict) else {}
    inner: Any = next((content[key] for key in ("elements", "graph") if content.get(key)), {})
    if "nodes" not in content and isinstance(inner, list):  # Cytoscape.js may mix both kinds
        edges = [each for each in inner if "source" in _record(each)]
        inner = {"nodes": [each for each in inner if "source" not in _record(each)], "edges": edges}
    whole = content if "nodes" in content else content | inner
    if "nodes" in whole and {"links", "edges", "adjacency"} & set(whole):
        return _node_link(origin, whole)
    if content and all(isinstance(each, list | dict) for each in content.values()):
        rows: list[Edge] = [
            (node, text_of(other), {}) for node, each in content.items() for other in each
        ]
        if all(other in content for _, other, _ in rows):
            raw = from_records(origin, [(node, {}) for node in content], rows, None)
            raw.mirrored = True
            return raw
    raise GraphbenchError(
        f"{origin} holds no graph. JSON needs a list called nodes and one called links or edges, "
        "or a list of neighbours for every node."
    )


def _record(item: Any) -> Record:
    """Cytoscape and graphology keep the values one level down."""
    if isinstance(item, list):
        return dict(zip(("source", "target", "weight"), item, strict=False))
    if not isinstance(item, dict):
        return {"id": item}
    record = dict(item)
    for key in ("data", "attributes", "metadata"):
        if isinstance(record.get(key), dict):
            record |= record.pop(key)
    return record


def _id(value: Any) -> str | None:
    """networkx writes a node that is a tuple as a list."""
    return text_of(tuple(value) if isinstance(value, list) else value)


def _node_link(origin: str, content: Any) -> RawGraph:
    listed = content["nodes"]
    if isinstance(listed, dict):
        listed = [{"id": key, **values} for key, values in listed.items()]
    nodes = list(map(_record, listed))
    key = next((key for key in ("id", "key") if all(key in node for node in nodes)), None)
    ids = [_id(node.pop(key)) if key else str(index) for index, node in enumerate(nodes)]
    if len(set(ids)) < len(ids):
        raise ValueError("two nodes have one id")
    if "adjacency" in content:
        lists = zip(ids, content["adjacency"], strict=True)
        links = [{**e, "source": node, "target": e["id"]} for node, each in lists for e in each]
    else:
        links = list(map(_record, content.get("links") or content.get("edges") or ()))
    first, second = ("from", "to") if links and "source" not in links[0] else ("source", "target")
    ends = [link.pop(end, None) for link in links for end in (first, second)]
    # After a layout, D3 has put the node itself in place of its id.
    ends = [end.get(key or "index") if isinstance(end, dict) else end for end in ends]
    raw_nodes = list(zip(ids, nodes, strict=True))
    ends = _resolved(origin, ends, raw_nodes)
    values = [{k: v for k, v in link.items() if k not in ("id", "key")} for link in links]
    stated = {"directed": True, "undirected": False}.get(content.get("options", {}).get("type", ""))
    edges = list(zip(ends[::2], ends[1::2], values, strict=True))
    raw = from_records(origin, raw_nodes, edges, content.get("directed", stated))
    raw.mirrored = "adjacency" in content
    return take_names(raw, generated_ids=key is None or "SUID" in raw.node_data)


def _resolved(origin: str, ends: list[Any], nodes: list[tuple[Any, Record]]) -> list[Any]:
    """Links give their ends by id, or in D3's files by position or by name."""
    ids, texts = [node for node, _ in nodes], list(map(_id, ends))
    by_name = {_id(record.get("name")): node for node, record in nodes}
    by_position = {str(index): node for index, node in enumerate(ids)}
    spellings: list[dict[Any, Any]] = [dict(zip(ids, ids, strict=True)), by_position, by_name]
    for known in spellings:
        if len(known) == len(ids) and all(text in known for text in texts):
            return [known[text] for text in texts]
    stray = next(iter(set(texts) - set(ids)))
    raise GraphbenchError(
        f"{origin}: a link ends at {stray!r}, which is not among the nodes. Add that node."
    )
