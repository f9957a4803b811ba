"""Folders with a graph in each file."""

from collections.abc import Collection, Sequence
from pathlib import Path

import pyarrow as pa

from graphbench.data.files.formats import SELDOM_GRAPHS, is_known, stem_of, suffix_of
from graphbench.data.files.graphs.readers import read_graph
from graphbench.data.files.ids import canonical_order
from graphbench.data.files.nodes.join import Join, join, require_match
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.union import union
from graphbench.errors import GraphbenchError


def graph_files(folder: Path, options: Options, tables: Collection[Path]) -> list[Path]:
    """Sorted by name. `tables` are the label and attribute files, which may lie among them."""
    taken = {table.resolve() for table in tables}
    files = [
        file
        for file in sorted(folder.iterdir())
        if file.is_file()
        and not file.name.lower().startswith((".", "~$", "readme"))
        and (options.format or is_known(file))
        and file.resolve() not in taken
    ]
    if not options.format:
        files = [file for file in files if suffix_of(file) not in SELDOM_GRAPHS] or files
    if not files:
        raise GraphbenchError(
            f"{folder} holds no graph files. Set data.format if their extension is unusual."
        )
    return [files[i] for i in canonical_order(pa.array([stem_of(file) for file in files]))]


def distinct_names(paths: Sequence[Path]) -> list[str]:
    """Each path's stem, and more of the path where stems collide."""
    names = [stem_of(path) for path in paths]
    longer = (
        lambda path, _: f"{path.resolve().parent.name}-{stem_of(path)}",
        lambda path, _: path.name,
        lambda path, index: f"{stem_of(path)}-{index + 1}",
    )
    groups: dict[str, list[int]] = {}
    for index, name in enumerate(names):
        groups.setdefault(name, []).append(index)
    for group in (group for group in groups.values() if len(group) > 1):
        for rename in longer:
            tried = [rename(paths[index], index) for index in group]
            if len(set(tried) - set(names)) == len(group):
                break
        for index, name in zip(group, tried, strict=True):
            names[index] = name
    return names


def joined_by_file(table: RawTable, files: Sequence[Path], options: Options) -> Join:
    """A table may name the files with or without their extensions."""
    spellings = ([stem_of(file) for file in files], [file.name for file in files])
    joins = [join(table, pa.array(names), options) for names in spellings]
    return max(joins, key=lambda joined: joined.matches)


def from_collection(
    folder: Path, files: Sequence[Path], labels: RawTable | None, options: Options
) -> tuple[RawGraph, Join | None]:
    """The files' graphs side by side, and the rows of `labels` matched to the graphs."""
    members = [read_graph(file, options) for file in files]
    names = distinct_names(files)
    for member in members:
        if member.member_names or member.relations or not len(member.ids):
            raise GraphbenchError(
                f"{member.origin}: each file of a collection should be one graph with nodes and "
                "without relations. Set data.collection=false, or data.format=edges for triples."
            )
    joined = None if labels is None else joined_by_file(labels, files, options)
    if joined is not None:
        require_match(joined, f"a file in {folder}", counted_from_zero=False)
    return union(str(folder), members, names), joined
