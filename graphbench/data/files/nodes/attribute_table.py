"""`Graph.attribute_table`: every attribute in order, each with its kind in its field's metadata."""

from collections.abc import Sequence

import pyarrow as pa

from graphbench.data.files.nodes.column_kinds import UNUSED, Kind, Typed
from graphbench.data.files.wording import listed

NOUNS = {
    "number": ("number", "numbers"),
    "category": ("category", "categories"),
    "date": ("date", "dates"),
    "text": ("text", "texts"),
}


def positional_names(count: int) -> tuple[str, ...]:
    """A table's names for columns that have none of their own."""
    return tuple(f"attribute {index + 1}" for index in range(count))


def table_of(columns: Sequence[Typed], names: Sequence[str]) -> pa.Table:
    """`names` has one for each element of a column of vectors."""
    cells, kinds = [], []
    for column in columns:
        if column.cells is not None or column.numbers is None:
            parts = [column.cells]
        else:
            parts = [pa.array(values, from_pandas=True) for values in column.numbers.T]
        cells += parts
        kinds += [column.kind for _ in parts]
    return with_kinds(names, cells, kinds)


def with_kinds(names: Sequence[str], cells: Sequence[pa.Array], kinds: Sequence[Kind]) -> pa.Table:
    fields = [
        pa.field(name, each.type, metadata={"kind": kind})
        for name, each, kind in zip(names, cells, kinds, strict=True)
    ]
    return pa.table(list(cells), pa.schema(fields))


def kinds_in(table: pa.Table) -> dict[str, Kind]:
    return {field.name: field.metadata[b"kind"].decode() for field in table.schema}


def summary(table: pa.Table) -> list[str]:
    """How the columns were taken, and then which were left out."""
    kinds = kinds_in(table)
    names = {kind: [n for n in kinds if kinds[n] == kind] for kind in (*NOUNS, *UNUSED)}
    taken = [
        f"{len(found):,} {nouns[len(found) > 1]} ({listed(found, 3)})"
        for kind, nouns in NOUNS.items()
        if (found := names[kind])
    ]
    reasons = {"id": "ids or names", "empty": "empty"}
    unused = [f"left out {listed(names[k])} as {why}" for k, why in reasons.items() if names[k]]
    return [f"taken as {', '.join(taken) or 'nothing'}", *unused]
