"""Whether a table is one of molecules, and which of its columns hold SMILES and ids."""

import re
from dataclasses import replace
from pathlib import Path

import pandas as pd

from graphbench.data.files.formats import TABLES, format_of
from graphbench.data.files.options import Options
from graphbench.data.files.tables.dialect import TITLE_LINES
from graphbench.data.files.tables.grid import CellGrid
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.tables.table_files import read_grid
from graphbench.data.files.vocabulary import IDS, named, named_ends, paired_ends, plain, words_of
from graphbench.data.files.wording import reading, shown
from graphbench.errors import GraphbenchError

SHEETS = ("edges", "links", "triples", "molecules", "compounds", "smiles")
NAMES = IDS | {"compound", "molecule", "title", "cid", "cas", "inchikey", "molid", "chemblid"}
# The alphabet alone, since RDKit may be missing. It tells molecules from a network of words.
SPELLING = re.compile(r"(?=[\[A-Za-z*])(\[[^\]]+\]|Br|Cl|[BCNOPSFIbcnops*\d=#$:/\\.()%<>-])+")


def holds_molecules(grid: CellGrid, options: Options) -> bool:
    if options.format == "smiles" or options.smiles_column is not None:
        return True
    if options.format or options.ends or options.relation or options.bipartite:
        return False
    for index, row in enumerate(grid.head[:TITLE_LINES]):
        columns = _smiles_named(row)
        if columns and not named_ends(row) and not paired_ends([row[c] for c in columns]):
            below = [each[columns[0] :][:1] for each in grid.head[index + 1 :]]
            cells = [cell for each in below for cell in each if cell]
            spelled = sum(SPELLING.fullmatch(cell) is not None for cell in cells)
            if 2 * spelled >= len(cells) and (spelled or not index):
                return True
    return False


def is_molecule_file(path: Path, options: Options) -> bool:
    """It reads a table to find out."""
    if (kind := format_of(path, options)) not in TABLES or kind == "smiles":
        return kind == "smiles"
    with reading(path, "a table"):
        return holds_molecules(read_grid(path, options, SHEETS), options)


def _smiles_named(names: list[str]) -> list[int]:
    return named(names, {"smiles"}) or [c for c, n in enumerate(names) if "smiles" in plain(n)]


def headed(table: RawTable, options: Options) -> tuple[RawTable, int]:
    """The table with its header, if it has one, and its column of SMILES."""
    wanted = options.smiles_column
    if table.names is None and options.header is not False:
        place = table.find("data.smiles_column", wanted if isinstance(wanted, int) else 1)
        first = table.row(0)
        has_names = isinstance(wanted, str) or _smiles_named(first)
        if options.header or has_names or not SPELLING.fullmatch(first[place]):
            table = table.with_header()
    if wanted is not None:
        return table, table.find("data.smiles_column", wanted)
    if table.names is None:  # as in a .smi file
        names = ["smiles", "name", *[""] * len(table.columns)]
        return replace(table, names=names[: len(table.columns)]), 0
    columns = _smiles_named(table.names)
    if len(columns) != 1:
        raise GraphbenchError(
            f"{table.origin}: the SMILES could be in "
            f"{table.titles(columns or list(range(len(table.columns))))}. "
            "Name their column with data.smiles_column."
        )
    return table, columns[0]


def id_like(table: RawTable) -> list[int]:
    """Those called id come before those called name."""
    names = table.names or []
    ids = [column for column, name in enumerate(names) if words_of(name)[-1:] == ["id"]]
    others = [c for c, n in enumerate(names) if plain(n) in NAMES or words_of(n)[-1:] == ["name"]]
    return list(dict.fromkeys([*ids, *others]))


def id_column(table: RawTable, smiles: int, options: Options) -> int:
    """The first that gives each molecule a name of its own, or else the SMILES."""
    if options.id_column is None:
        return next((c for c in id_like(table) if not _fault(table, c, smiles)), smiles)
    column = table.find("data.id_column", options.id_column)
    if fault := _fault(table, column, smiles):
        raise GraphbenchError(f"{fault}. Correct it, or choose another data.id_column.")
    return column


def _fault(table: RawTable, column: int, smiles: int) -> str:
    rows = pd.DataFrame({"id": table.text(column), "smiles": table.text(smiles)}).drop_duplicates()
    for row, name in rows.id[(rows.id == "") | rows.id.duplicated()].items():
        problem = f"{shown(name)} has another SMILES in an earlier row" if name else "no id"
        return f"{table.where(row)}: {problem}"
    return ""
