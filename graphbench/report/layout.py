"""Entries in rows and columns. Tables, curves and heat maps are all drawn from such grids."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from graphbench.errors import GraphbenchError, suggest
from graphbench.report.entries import Entries, Entry, grouped, keys_of
from graphbench.report.names import phrase, role_name
from graphbench.report.results import shown

METHOD = "method"  # as a key: whatever tells the methods apart
ALIASES = {"data.source": "source", "data.target": "target"}


@dataclass(frozen=True, order=True)
class Label:
    group: int  # 0 for methods and questions; each kind of control has its own, after them
    values: tuple[Any, ...]
    text: str = field(compare=False)


@dataclass(frozen=True)
class Grid:
    title: str  # what sets it apart from the other grids
    row_keys: list[str]
    column_keys: list[str]
    cells: dict[tuple[Label, Label], Entry]

    @property
    def rows(self) -> list[Label]:
        return sorted({row for row, _ in self.cells})

    @property
    def columns(self) -> list[Label]:
        return sorted({column for _, column in self.cells})

    @property
    def scored(self) -> dict[tuple[Label, Label], Entry]:
        return {place: each for place, each in self.cells.items() if each.series}

    def column(self, label: Label) -> dict[Label, Entry]:
        """Its finished entries, by row."""
        found = {row: each for (row, column), each in self.scored.items() if column == label}
        return {row: found[row] for row in sorted(found)}

    def transposed(self) -> "Grid":
        cells = {(column, row): each for (row, column), each in self.cells.items()}
        return Grid(self.title, self.column_keys, self.row_keys, cells)


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def label_of(entry: Entry, keys: Sequence[str], group: int = 0) -> Label:
    """Labels sort by value, numbers by size, so no order depends on which job ended first."""
    settings, values = entry.settings, []
    for key in keys:
        if key == "target":  # a data set's graphs stay together
            values.append((1, 0, settings["data"]))
        number = is_number(settings.get(key))
        values.append((0, settings[key], "") if number else (1, 0, shown(settings, key)))
    words = [phrase(settings, key) for key in keys if key in settings]
    return Label(group, tuple(values), ", ".join([role_name(entry.role)] * bool(group) + words))


def arrange(entries: Entries, rows: Sequence[str] = (), columns: Sequence[str] = ()) -> list[Grid]:
    """By default methods by questions. What varies and is on neither side gets a grid each."""
    rows, columns = _sides(entries, rows, columns)
    rest = [k for k in (*entries.method_keys, *entries.question_keys) if k not in (*rows, *columns)]
    # The controls stand beside the objectives, or else beside whatever else tells methods apart.
    beside = max(
        (rows, columns),
        key=lambda keys: ("pretrain" in keys, not set(keys) & {*entries.question_keys, "data"}),
    )
    elsewhere = [*rest, *(columns if beside is rows else rows)]
    roles = _roles(entries)

    def place(method: Entry, control: Entry | None = None) -> tuple[Label, Label]:
        row, column = label_of(method, rows), label_of(method, columns)
        if control is None:
            return row, column
        keys = [key for key in entries.control_keys[control.role] if key not in elsewhere]
        asked = {key: method.settings.get(key) for key in beside if key in entries.question_keys}
        named = Entry(control.settings | asked, None, control.role)
        own = label_of(named, [*keys, *asked], 1 + roles.index(control.role))
        return (own, column) if beside is rows else (row, own)

    grids = []
    methods = sorted(entries.methods, key=lambda each: label_of(each, rest))
    for some in grouped(methods, lambda each: label_of(each, rest)):
        placed = [(place(method), method) for method in some]
        placed += [(place(method, each), each) for method in some for each in method.controls]
        # Of equal controls, and of a job and its failed twin, the one with the most seeds stays.
        placed.sort(key=lambda pair: len(pair[1].series.method) if pair[1].series else 0)
        grids.append(Grid(label_of(some[0], rest).text, rows, columns, dict(placed)))
    return grids


def _roles(entries: Entries) -> list[str]:
    """Those that gains are measured against come first."""
    first = {each.series.control for each in entries.methods if each.series}
    return sorted(entries.control_keys, key=lambda role: (role not in first, role))


def _sides(
    entries: Entries, rows: Sequence[str], columns: Sequence[str]
) -> tuple[list[str], list[str]]:
    known = [METHOD, *keys_of(entries.methods), *ALIASES]
    for side, keys in (("rows", rows), ("columns", columns)):
        for key in keys:
            if key not in known:
                varying = [METHOD, *entries.method_keys, *entries.question_keys]
                advice = suggest(key, known)
                advice = advice if advice.endswith("?") else suggest(key, varying)
                raise GraphbenchError(f"{side}={key}: the runs have no such setting. {advice}")
    rows, columns = ([ALIASES.get(key, key) for key in keys] for keys in (rows, columns))
    if both := set(rows) & set(columns):
        raise GraphbenchError(f"{both.pop()} is in both rows and columns. Keep it in one.")

    named = {*rows, *columns}
    methods = [key for key in entries.method_keys if key not in named]
    questions = [key for key in entries.question_keys if key not in (*named, "metric")]

    def expanded(keys: Sequence[str], other: Sequence[str], default: list[str]) -> list[str]:
        if not keys:
            asks = set(other) & {*entries.question_keys, "data", "task", "metric"}
            return list(default if not other else methods if asks else questions)
        # A data set may have several graphs, and each has its own scores.
        meanings = {METHOD: methods, "data": ["data" if "target" in named else "target"]}
        return list(dict.fromkeys(each for key in keys for each in meanings.get(key, [key])))

    return expanded(rows, columns, methods), expanded(columns, rows, questions)
