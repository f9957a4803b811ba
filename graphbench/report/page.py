"""One HTML page that needs no other file."""

import base64
from collections.abc import Sequence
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
body { font: 15px/1.45 system-ui, sans-serif; margin: 2em auto; max-width: 96em; padding: 0 1em; }
h2 { font-size: 1em; margin-top: 2.2em; }
div { overflow-x: auto; }
table { border-collapse: collapse; border-block: 2px solid; font-variant-numeric: tabular-nums; }
th, td { padding: .25em .8em; text-align: left; white-space: nowrap; }
th { border-bottom: 1px solid; }
tbody tr:nth-child(even) { background: #f3f5f7; }
.number { text-align: right; }
p { color: #555; font-size: .87em; margin: .4em 0; }
img { display: block; margin-top: 2em; max-width: 100%; }
</style>
<h1>graphbench report</h1>
"""


def save_page(tables: Sequence[Table], plots: Sequence[Path], path: Path) -> None:
    images = [
        '<img alt="Each seed\'s score beside the controls, and the paired gain" '
        f'src="data:image/png;base64,{base64.b64encode(plot.read_bytes()).decode()}">'
        for plot in plots
    ]
    write_text(path, HEAD + "\n".join([*map(_section, tables), *images]) + "\n</html>\n")


def _section(table: Table) -> str:
    def row(cells: list[str], tag: str) -> str:
        styles = ["" if index < table.labels else ' class="number"' for index in range(len(cells))]
        return "<tr>" + "".join(
            f"<{tag}{s}>{c}</{tag}>" for s, c in zip(styles, cells, strict=True)
        )

    header, *rows = table.cells(escape, "<b>{}</b>")
    body = "\n".join(row(cells, "td") for cells in rows)
    notes = "".join(f"<p>{escape(note)}</p>" for note in table.notes)
    grid = f"<table><thead>{row(header, 'th')}</thead><tbody>\n{body}\n</tbody></table>"
    return f"<h2>{escape(table.title)}</h2>\n<div>{grid}</div>\n{notes}"
