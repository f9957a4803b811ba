"""Pajek's networks and projects, with their list and matrix sections, which networkx lacks."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from graphbench.data.files.graphs.records import Edge, Record, from_records, take_names
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.text import read_text
from graphbench.data.files.union import one_or_union
from graphbench.data.files.vocabulary import is_number
from graphbench.data.files.wording import shown
from graphbench.errors import GraphbenchError

WORD = re.compile(r'"((?:\\"|[^"])*)"(?!\S)|(\S+)')
OF_NODES = ("*partition", "*vector", "*permutation", "*cluster", "*hierarchy")
DIRECTED = {"*arcs": True, "*arcslist": True, "*matrix": True, "*edges": False, "*edgeslist": False}


@dataclass
class Section:
    where: str
    heading: str
    arguments: list[str]
    rows: list[tuple[str, list[str]]] = field(default_factory=list)  # where each is, and its words


def read_pajek(path: Path, options: Options) -> RawGraph:
    text, encoding = read_text(path, options.encoding)
    networks: list[list[Section]] = []
    sections = iter(_sections(path, text))
    for section in sections:
        if section.heading in OF_NODES and networks:
            # Its values stand under a *Vertices line of their own.
            section.rows = section.rows or next(sections, section).rows
        if section.heading == "*vertices":
            networks.append([section])
        elif networks and section.heading in (*OF_NODES, *DIRECTED):
            networks[-1].append(section)
        elif section.heading != "*network":
            raise GraphbenchError(
                f"{section.where}: {section.heading} is not one of Pajek's sections, or stands "
                "before *Vertices. Save the network again."
            )
    raw = one_or_union(str(path), [_network(str(path), *each) for each in networks])
    raw.remarks.append(encoding)
    return raw


def _sections(path: Path, text: str) -> list[Section]:
    sections: list[Section] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        words = [quoted.replace('\\"', '"') or bare for quoted, bare in WORD.findall(line)]
        if line.strip()[:1] in ("", "%"):
            continue
        if words[0].startswith("*"):
            sections.append(Section(f"{path}, line {number}", words[0].lower(), words[1:]))
        elif sections:
            sections[-1].rows.append((f"{path}, line {number}", words))
        else:
            raise GraphbenchError(
                f"{path} does not start with *Vertices, as Pajek's files do. Set "
                "data.format=edges if it is an edge list."
            )
    return sections


def _network(origin: str, vertices: Section, *sections: Section) -> RawGraph:
    count, *first_mode = map(int, vertices.arguments[:2])
    from_zero = any(words[0] == "0" for _, words in vertices.rows)
    numbers = [str(number + (not from_zero)) for number in range(count)]
    nodes: dict[str, Record] = {number: {"name": number} for number in numbers}

    def vertex(where: str, word: str) -> str:
        number = word if word in nodes else by_name.get(word, word.lstrip("-"))
        if number not in nodes:
            raise GraphbenchError(
                f"{where}: there is no vertex {shown(word)} among the {count:,} that *Vertices "
                "declares. Correct one of the two numbers."
            )
        return number

    by_name: dict[str, str] = {}
    for where, (number, *words) in vertices.rows:
        nodes[vertex(where, number)] |= _vertex_record(words)
    by_name = {record["name"]: number for number, record in nodes.items()}
    edges: list[Edge] = []
    directed: list[bool] = []
    for section in sections:
        if section.heading in DIRECTED:
            for where, first, second, record in _edges(section, numbers, first_mode):
                edges.append((vertex(where, first), vertex(where, second), record))
                directed.append(DIRECTED[section.heading])
        elif section.heading in OF_NODES[:2] and len(section.rows) == count:
            name = " ".join(section.arguments) or section.heading[1:]
            for record, (_, words) in zip(nodes.values(), section.rows, strict=True):
                record[name] = words[0]
    raw = from_records(origin, list(nodes.items()), edges, directed)
    if any(section.heading == "*matrix" for section in sections):
        raw.mirrored, raw.directed, raw.undirected = True, None, None
    return take_names(raw, generated_ids=True, keys=("name",))


def _vertex_record(words: list[str]) -> Record:
    """A name, coordinates, a shape, and then pairs of a key and a value."""
    record = {"name": re.sub(r"&#\d+;", lambda m: html.unescape(m[0]), words[0])} if words else {}
    rest = words[1:]
    for axis in "xyz":
        if rest and is_number(rest[0]):
            record[axis] = rest.pop(0)
    if len(rest) % 2:
        record["shape"] = rest.pop(0)
    return dict(zip(rest[::2], rest[1::2], strict=True)) | record


def _edges(
    section: Section, numbers: list[str], first_mode: list[int]
) -> Iterator[tuple[str, str, str, Record]]:
    if section.heading == "*matrix":
        # In a two-mode network the rows are the first mode and the columns the second.
        rows = numbers[: first_mode[0]] if first_mode else numbers
        columns = numbers[first_mode[0] :] if first_mode else numbers
        cells = [float(word) for _, words in section.rows for word in words]
        if len(cells) != len(rows) * len(columns):
            raise GraphbenchError(
                f"{section.where}: the matrix has {len(cells):,} entries, not {len(rows):,} times "
                f"{len(columns):,}. Complete it, or correct *Vertices."
            )
        for index, weight in enumerate(cells):
            if weight:
                row, column = divmod(index, len(columns))
                yield section.where, rows[row], columns[column], {"weight": weight}
        return
    for where, (first, *rest) in section.rows:
        if section.heading.endswith("list"):
            yield from ((where, first, second, {}) for second in rest)
        elif rest:
            weighted = len(rest) > 1 and is_number(rest[1])
            yield where, first, rest[0], {"weight": float(rest[1])} if weighted else {}
        else:
            raise GraphbenchError(f"{where}: an edge needs two vertices. Complete the line.")
