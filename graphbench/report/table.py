"""A table of text, written for a terminal, Markdown or LaTeX. Users' text stays text in each."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd

from graphbench.files import atomic, write_text
from graphbench.report.latex import escaped

FORMULA = r"^(?![-+]?[0-9.]+(?:[eE][-+]?[0-9]+)?$)([-=+@\t\r])"  # and no plain number


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    labels: int = 1  # how many leading columns are text; the rest align right
    bold: set[tuple[int, int]] = field(default_factory=set)  # (row, column)
    notes: list[str] = field(default_factory=list)
    marks: dict[tuple[int, int], str] = field(default_factory=dict)  # signs after a cell's number
    rules: set[int] = field(default_factory=set)  # the rows with a line above them

    def text(self) -> str:
        marked = {column for _, column in self.marks}
        grid = [
            [cell + self.marks.get((r, c), " " * (c in marked)) for c, cell in enumerate(row)]
            for r, row in enumerate([self.header, *self.rows], start=-1)
        ]
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        lines = [
            "  ".join(
                cell.ljust(widths[i]) if i < self.labels else cell.rjust(widths[i])
                for i, cell in enumerate(row)
            ).rstrip()
            for row in grid
        ]
        return "\n".join([self.title, "", *lines, *([""] if self.notes else []), *self.notes])

    def markdown(self) -> str:
        rule = [":--" if i < self.labels else "--:" for i in range(len(self.header))]
        header, *rows = self.cells(_markdown, "**{}**")
        lines = ["| " + " | ".join(row) + " |" for row in (header, rule, *rows)]
        notes = [f"- {_markdown(note)}" for note in self.notes]
        return "\n".join([_markdown(self.title), "", *lines, "", *notes]).rstrip() + "\n"

    def latex(self) -> str:
        """A `tabular` for the booktabs package, with the title and notes as comments."""
        comments = [f"% {line}" for text in (self.title, *self.notes) for line in text.splitlines()]
        return "\n".join([*comments, self.tabular()])

    def tabular(self, part: slice = slice(None)) -> str:
        cells = self.cells(escaped, r"\textbf{{{}}}", r"\rlap{{{}}}")
        header, *rows = (
            r"\midrule " * (r in self.rules) + " & ".join(row) + r" \\"
            for r, row in enumerate(cells, start=-1)
        )
        columns = "l" * self.labels + "r" * (len(self.header) - self.labels)
        body = [r"\toprule", header, r"\midrule", *rows[part], r"\bottomrule"]
        return "\n".join([rf"\begin{{tabular}}{{{columns}}}", *body, "\\end{tabular}\n"])

    def cells(self, escape: Callable[[str], str], bold: str, mark: str = "{}") -> list[list[str]]:
        """The header and the rows, escaped, with formats around the best values and the marks."""
        return [
            [
                (bold if (r, c) in self.bold else "{}").format(escape(cell))
                + (mark.format(escape(self.marks[r, c])) if (r, c) in self.marks else "")
                for c, cell in enumerate(row)
            ]
            for r, row in enumerate([self.header, *self.rows], start=-1)
        ]


def frame_table(title: str, frame: pd.DataFrame, notes: Sequence[str] = ()) -> Table:
    """A frame whose text columns come first."""
    rows = [
        [f"{v:.3f}" if isinstance(v, float) else str(v) for v in row]
        for row in frame.itertuples(index=False)
    ]
    labels = frame.shape[1] - frame.select_dtypes("number").shape[1]
    return Table(title, list(frame.columns), rows, labels, notes=list(notes))


def save_tables(tables: Sequence[Table], folder: Path, notes: Sequence[str] = ()) -> None:
    """`notes` are on all of them, and follow the last."""
    tables = [*tables[:-1], *(replace(t, notes=[*t.notes, *notes]) for t in tables[-1:])]
    write_text(folder / "table.md", "\n".join(table.markdown() for table in tables))
    write_text(folder / "table.tex", "\n".join(table.latex() for table in tables))


def _markdown(text: str) -> str:
    return re.sub(r"([\\`*_|<>&~$#]|\](?=[(\[:]))", r"\\\1", " ".join(text.splitlines()))


def save_csv(frame: pd.DataFrame, path: Path, **options: Any) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    safe = {
        name: column.astype(object).replace(FORMULA, r"'\1", regex=True)
        for name, column in frame.items()
        if not pd.api.types.is_numeric_dtype(column)
    }
    with atomic(path) as scratch:
        frame.assign(**safe).to_csv(scratch, index=False, lineterminator="\n", **options)
