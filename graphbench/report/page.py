"""One HTML page that needs no other file."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from graphbench.files import write_text
from graphbench.report.table import Table

HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>graphbench report</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; margin: 2em auto; max-width: 80em; padding: 0 1em; }
h1 { font-size: 1.5em; }
h2 { font-size: 1.1em; margin-top: 2.2em; }
li, p, figcaption { margin: .4em 0; max-width: 56rem; overflow-wrap: anywhere; }
div { overflow-x: auto; }
table { border-collapse: collapse; border-block: 2px solid; font-variant-numeric: tabular-nums; }
th, td { padding: .25em .8em; text-align: left; }
td { white-space: nowrap; }
th { border-bottom: 1px solid; vertical-align: bottom; }
tbody tr:nth-child(even) { background: #f3f5f7; }
.rule { border-top: 1px solid; }
.number { text-align: right; }
.mark { display: inline-block; width: 0; }
p, figcaption { color: #555; font-size: .87em; }
figure { margin: 2.2em 0 0; }
img { max-width: 100%; }
</style>
"""


@dataclass(frozen=True)
class Plot:
    path: Path  # of the PNG, with the PDF beside it
    caption: str


def save_page(
    found: Sequence[str], parts: Sequence[Table | Plot], notes: Sequence[str], path: Path
) -> None:
    items = "".join(f"<li>{escape(each)}</li>\n" for each in found)
    sections = [_section(each) if isinstance(each, Table) else _figure(each) for each in parts]
    closing = f"<h2>Notes</h2>\n{_paragraphs(notes)}" if notes else ""
    body = [f"<h1>What was found</h1>\n<ul>\n{items}</ul>", *sections, closing]
    write_text(path, HEAD + "\n".join(body) + "\n</html>\n")


def _paragraphs(texts: Sequence[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts)


def _figure(plot: Plot) -> str:
    image = base64.b64encode(plot.path.read_bytes()).decode()
    return (
        f'<figure><img alt="{escape(plot.path.stem)}" src="data:image/png;base64,{image}">'
        f"<figcaption>{escape(plot.caption)}</figcaption></figure>"
    )


def _section(table: Table) -> str:
    def row(cells: list[str], tag: str, rule: bool = False) -> str:
        styles = ["" if index < table.labels else ' class="number"' for index in range(len(cells))]
        return ('<tr class="rule">' if rule else "<tr>") + "".join(
            f"<{tag}{s}>{c}</{tag}>" for s, c in zip(styles, cells, strict=True)
        )

    header, *rows = table.cells(escape, "<b>{}</b>", '<span class="mark">{}</span>')
    body = "\n".join(row(cells, "td", r in table.rules) for r, cells in enumerate(rows))
    grid = f"<table><thead>{row(header, 'th')}</thead><tbody>\n{body}\n</tbody></table>"
    return f"<h2>{escape(table.title)}</h2>\n<div>{grid}</div>\n{_paragraphs(table.notes)}"
