"""The `data.*` keys that say how a file is to be read."""

from dataclasses import dataclass, fields
from typing import Annotated, Any, Literal, get_type_hints

from annotated_types import Len, MinLen
from pydantic import TypeAdapter, ValidationError

from graphbench.errors import GraphbenchError
from graphbench.ranges import Count

Format = Literal[
    "edges", "triples", "matrix", "adjlist", "edge_index",
    "graphml", "gml", "gexf", "pajek", "sif", "json",
    "mtx", "npz", "npy", "mat", "dgl", "tu", "ogb", "smiles",
]  # fmt: skip
Separator = Literal["comma", "semicolon", "tab", "pipe", "space"]
AttributeKind = Literal[
    "number", "decimal-point", "decimal-comma",
    "date", "day-first", "month-first", "category", "text",
]  # fmt: skip
ColumnKey = Count | str  # a number from 1, or a name
# Hydra hands on a typed -1, NaN or null as a number or None.
Missing = str | int | float | list[Any]


@dataclass(frozen=True, kw_only=True)
class Options:
    """None leaves the choice to the reader."""

    format: Format | None = None
    encoding: str | None = None
    separator: Separator | None = None
    comments: bool | None = None
    header: bool | None = None
    ends: Annotated[list[ColumnKey], Len(2, 2)] | None = None
    relation: ColumnKey | None = None
    bipartite: bool | None = None
    numeric_ids: bool | None = None
    missing_ids: list[Any] | None = None
    adjacency: str | None = None
    directed: bool | None = None
    edge_values: list[ColumnKey] | None = None
    time: ColumnKey | None = None
    cutoff: str | int | float | None = None
    smiles_column: ColumnKey | None = None
    id_column: ColumnKey | None = None
    label_column: ColumnKey | Annotated[list[ColumnKey], MinLen(1)] | None = None
    label_kind: Literal["classes", "numbers", "multi"] | None = None
    label_transform: Literal["log", "log1p", "above-median"] | None = None
    groups: ColumnKey | None = None
    label_time: ColumnKey | None = None
    attribute_columns: Annotated[list[ColumnKey], MinLen(1)] | None = None
    attribute_kinds: dict[str, AttributeKind] | None = None
    sparse_attributes: bool | None = None
    attribute_width: Count | None = None
    missing: Missing | None = None
    collection: bool | None = None

    def __post_init__(self) -> None:
        """The config check does this for the command line, but not for Python callers."""
        for key, hint in get_type_hints(Options, include_extras=True).items():
            if (value := getattr(self, key)) is not None:
                try:
                    TypeAdapter(hint).validate_python(value, strict=True)
                except ValidationError as error:
                    raise GraphbenchError(f"{key}={value}: {error.errors()[0]['msg']}.") from error
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError as error:
            raise GraphbenchError(
                f"data.encoding: {self.encoding} is unknown. Give a name such as utf-8 or cp1250."
            ) from error

    def given(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(Options)}
        return {key: value for key, value in values.items() if value is not None}

    @property
    def label_columns(self) -> list[ColumnKey]:
        column = self.label_column
        return column if isinstance(column, list) else [] if column is None else [column]
