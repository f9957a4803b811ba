"""A table of SMILES as molecules side by side."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from graphbench.data.files.ids import positions_in
from graphbench.data.files.molecules.columns import headed, id_column
from graphbench.data.files.molecules.structures import BONDS, Structure, parser
from graphbench.data.files.nodes.join import Join
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.wording import counted, shown
from graphbench.errors import GraphbenchError

MOST_NAMED = 20  # rows that were left out
EDGE_KEYS = ("ends", "relation", "bipartite", "missing_ids", "directed", "time", "cutoff")


@dataclass(eq=False, kw_only=True)
class Molecules(RawGraph):
    structures: list[Structure]
    rows: Join  # those that were read, matched to the molecules
    smiles_column: int


def from_smiles(table: RawTable, options: Options) -> Molecules:
    origin = table.origin
    for idle in (key for key in EDGE_KEYS if key in options.given()):
        raise GraphbenchError(
            f"data.{idle} applies to a table of edges, and {origin} holds molecules. Leave it out."
        )
    table, column = headed(table, options)
    if not len(table):
        raise GraphbenchError(f"{origin} is empty: it has a header but no rows.")
    if table.lines is None:  # so that messages name the right row once some are left out
        table = replace(table, lines=np.arange(len(table)) + 1)
    parse, cells = parser(origin), [each.strip() for each in table.text(column).to_pylist()]
    parsed = {text: parse(text) for text in dict.fromkeys(cells)}
    valid = np.array([parsed[text] is not None for text in cells])
    if not valid.any():
        raise GraphbenchError(
            f"{table.where(0)}: RDKit cannot read {shown(cells[0])}, nor any other cell of "
            f"{table.titles([column])}. Name the column of SMILES with data.smiles_column."
        )
    read, cells = table.select(valid), [text for text in cells if parsed[text] is not None]
    key = id_column(read, column, options)
    by_name = dict(zip(read.text(key).to_pylist(), map(parsed.get, cells), strict=True))
    names, structures = list(by_name), list(filter(None, by_name.values()))
    remarks = [f"molecules from {table.titles([column])}, named by {table.titles([key])}"]
    remarks += [*table.remarks, *_left_out(table.select(~valid), key)]
    if repeats := len(read) - len(names):
        remarks.append(f"merged {counted(repeats, 'row')} with an earlier one of the same name")

    sizes = np.array([len(each.atoms) for each in structures])
    bonds = np.concatenate([each.bonds for each in structures]).T
    starts = (sizes.cumsum() - sizes).repeat([len(each.bonds) for each in structures])
    atoms = (f"{name}/{i}" for name, size in zip(names, sizes, strict=True) for i in range(size))
    ids = pa.array(names)
    return Molecules(
        origin,
        pa.array(atoms),
        bonds[:2] + starts,
        directed=False,
        edge_columns={
            "bond": pa.array(BONDS).take(bonds[2]),
            "conjugated": pa.array(bonds[3]),
            "ring": pa.array(bonds[4]),
        },
        member_of=np.arange(len(sizes)).repeat(sizes),
        member_names=tuple(names),
        remarks=remarks,
        structures=structures,
        rows=Join(replace(read, remarks=()), key, ids, positions_in(ids, read.text(key), False)),
        smiles_column=column,
    )


def _left_out(rows: RawTable, key: int) -> list[str]:
    if not len(rows):
        return []
    places = [
        f"{shown(name)} on {rows.where(row).rpartition(', ')[2]}"
        for row, name in enumerate(rows.head(key, MOST_NAMED))
    ]
    return [
        f"left out {counted(len(rows), 'row')} without a SMILES that RDKit can read: "
        + ", ".join(places + (["..."] if len(rows) > MOST_NAMED else []))
    ]
