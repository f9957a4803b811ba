"""Cytoscape's simple interaction format: a node, an interaction, and the nodes that it reaches."""

import re
from pathlib import Path

from graphbench.data.files.graphs.records import Edge, Node, from_records
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.text import read_text
from graphbench.data.files.wording import listed
from graphbench.errors import GraphbenchError


def read_sif(path: Path, options: Options) -> RawGraph:
    text, encoding = read_text(path, options.encoding)
    separator = "\t" if "\t" in text else None  # with tabs in the file, names may hold spaces
    nodes: list[Node] = []
    edges: list[Edge] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        words = [word.strip() for word in line.split(separator) if word.strip()]
        if len(words) == 2:
            raise GraphbenchError(
                f"{path}, line {number}: {listed(words)} is neither a node alone, nor a node, an "
                "interaction and a node. Complete the line."
            )
        nodes += [(node, {}) for node in words[:1]]
        edges += [(words[0], other, {"interaction": words[1]}) for other in words[2:]]
    raw = from_records(str(path), nodes, edges, None)
    raw.remarks.append(encoding)
    return raw
