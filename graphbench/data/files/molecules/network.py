"""Gives molecules their labels, attributes and scaffolds, and makes them a Network."""

from collections.abc import Sequence
from dataclasses import replace

from graphbench.data.files.molecules.columns import id_like
from graphbench.data.files.molecules.structures import (
    ATOM_ATTRIBUTES,
    atom_attributes,
    hash_ranks,
)
from graphbench.data.files.molecules.table import Molecules
from graphbench.data.files.nodes.join import Join, join, require_match
from graphbench.data.files.nodes.label_cells import Cells
from graphbench.data.files.nodes.labels import joined_labels, label_columns
from graphbench.data.files.nodes.several_labels import mostly_flags
from graphbench.data.files.nodes.split_columns import SplitColumns, part_of
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.vocabulary import LABELS, counts_up, named, plain
from graphbench.data.files.wording import counted
from graphbench.data.network import NAMESPACE, Network
from graphbench.errors import GraphbenchError

FEWEST_SCAFFOLDS = 3  # one for each part of a split


def molecule_network(
    raw: Molecules,
    name: str,
    labels: RawTable | str | None,
    splits: RawTable | Sequence[str] | None,
    options: Options,
    path: str,
) -> Network:
    """`labels` is a table by id or SMILES, the name of a column, or None for the table's own."""
    if isinstance(labels, str):
        if options.label_columns:
            raise GraphbenchError("data.labels and data.label_column both name columns. Keep one.")
        raw.rows.table.find("data.labels", labels)
        options = replace(options, label_column=labels)
    is_apart = isinstance(labels, RawTable) and labels.origin != raw.origin
    joined = (
        _joined(raw, labels, options) if isinstance(labels, RawTable) and is_apart else raw.rows
    )
    beside, unread = SplitColumns(raw, None, None, joined, splits, options), ""
    asked = labels is not None or bool(
        options.label_columns or options.label_kind or options.label_transform
    )
    try:
        _read_labels(raw, joined, beside.columns_in(joined), options)
    except GraphbenchError as question:  # it must not stop a command that needs no labels
        if asked or splits or options.groups or options.label_time:
            raise
        unread = str(question)
        raw.remarks.append(f"no labels, since {unread.removeprefix(f'{raw.origin}: ')[:-1]}")
    beside.read()

    scaffolds = hash_ranks(each.scaffold for each in raw.structures)
    count = int(scaffolds.max()) + 1
    raw.remarks += [counted(len(ATOM_ATTRIBUTES), "atom attribute"), counted(count, "scaffold")]
    if options.edge_values is None:  # or one that is the same throughout would be left out
        options = replace(options, edge_values=list(raw.edge_columns))
    raw.counted_from_zero = True  # the atoms are, within each molecule
    network = raw.network(
        name,
        None,
        atom_attributes(raw.structures),
        ATOM_ATTRIBUTES,
        options=options,
        namespace=NAMESPACE,
        path=path,
        unread_labels=unread,
        labels_guessed=not asked,
    )
    network = beside.added_to(network)
    if options.groups is not None or count < FEWEST_SCAFFOLDS:
        return network
    # A fold that held out every molecule without a ring would test what was never trained on.
    groups = hash_ranks(each.group for each in raw.structures)
    return replace(network, graph_groups=groups, scaffolds=scaffolds)


def _joined(raw: Molecules, table: RawTable, options: Options) -> Join:
    """By the molecules' ids, or by their SMILES if those match more of the rows."""
    rows = raw.rows
    by_id = join(table, rows.ids, options)
    by_row = join(table, rows.table.text(raw.smiles_column).combine_chunks(), options)
    if by_row.matches > by_id.matches:
        positions = rows.positions[by_row.positions]
        positions[by_row.positions < 0] = -1
        by_id = replace(by_row, ids=rows.ids, positions=positions)
    require_match(by_id, f"a molecule of {raw.origin}", counted_from_zero=False)
    return by_id


def _read_labels(raw: RawGraph, joined: Join, taken: list[int], options: Options) -> None:
    table = joined.table
    if not options.label_columns and table.names:
        options = replace(options, label_column=[c + 1 for c in _likely(joined, taken, options)])
    columns = label_columns(joined, options, taken)
    read = joined_labels(joined, columns, options)
    raw.graph_labels = read.labels
    own = table.origin == raw.origin
    raw.remarks.append(
        read.summary("molecule", table.titles(columns) if own else joined.remark(columns))
    )


def _likely(joined: Join, taken: list[int], options: Options) -> list[int]:
    """One called label, the only one, or all of them if they hold nothing but 0, 1 and gaps."""
    table = joined.table
    names, skipped = table.names or [], {*taken, *id_like(table)}

    def may_be(column: int) -> bool:
        cells = table.head(column)
        is_index = len(cells) > 2 and counts_up(cells)
        is_split = "train" in map(part_of, set(cells))
        return bool(names[column]) and not (
            "smiles" in plain(names[column]) or is_index or is_split
        )

    columns = [c for c in joined.value_columns if c not in skipped and may_be(c)]
    if not columns:
        raise GraphbenchError(
            f"{table.origin}: no column looks like labels. Name one with data.label_column, or "
            "give a table as data.labels."
        )
    columns = [c for c in named(names, LABELS | {"y"}) if c in columns] or columns
    cells = (Cells.of(table.text(column), options.missing, table.where) for column in columns)
    if len(columns) > 1 and not all(map(mostly_flags, cells)):
        raise GraphbenchError(
            f"{table.origin}: the labels could be in {table.titles(columns)}. Name their column "
            "with data.label_column, or give it a list of them for several labels each."
        )
    return columns
