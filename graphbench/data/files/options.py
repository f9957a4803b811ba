"""The `data.*` keys that say how a file is to be read."""

from dataclasses import dataclass, fields
from typing import Annotated, Any, Literal, get_type_hints

from annotated_types import Len, MinLen
from pydantic import TypeAdapter, ValidationError

from graphbench.errors import GraphbenchError
from graphbench.ranges import Count

Format = Literal[
    "edges", "triples", "graphml", "gml", "gexf", "pajek", "mtx", "npz", "dgl", "tu"
]  # fmt: skip
Separator = Literal["comma", "semicolon", "tab", "pipe", "space"]
ColumnKey = Count | str  # a number from 1, or a name
# Hydra hands on a typed -1, NaN or null as a number or None.
Missing = str | int | float | list[Any]


@dataclass(frozen=True, kw_only=True)
class Options:
    """None leaves the choice to the reader."""

    format: Format | None = None
    separator: Separator | None = None
    header: bool | None = None
    ends: Annotated[list[ColumnKey], Len(2, 2)] | None = None
    relation: ColumnKey | None = None
    id_column: ColumnKey | None = None
    label_column: ColumnKey | None = None
    attribute_columns: Annotated[list[ColumnKey], MinLen(1)] | None = None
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

    def given(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(Options)}
        return {key: value for key, value in values.items() if value is not None}
