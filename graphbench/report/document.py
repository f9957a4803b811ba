"""A report as LaTeX: a float for each table, and a document that shows them with the figures."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from graphbench.files import write_text
from graphbench.report.latex import escaped
from graphbench.report.page import Plot
from graphbench.report.table import Table

MOST_ROWS = 40  # of a float, which cannot cross pages
FITTED = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"
PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{booktabs,graphicx}
\begin{document}\sloppy"""


def save_document(
    found: Sequence[str],
    tables: Mapping[str, Table],
    plots: Sequence[Plot],
    notes: Sequence[str],
    out: Path,
) -> None:
    lines = [PREAMBLE, *_list("What was found", found)]
    for index, (name, table) in enumerate(tables.items(), start=1):
        write_text(out / "tables" / f"{name}.tex", _floats(name, table))
        # LaTeX can hold back only so many floats.
        lines.append(rf"\input{{tables/{name}}}" + r"\clearpage" * (index % 10 == 0))
    lines.append(r"\clearpage")
    for index, plot in enumerate(plots, start=1):
        path = plot.path.relative_to(out).with_suffix(".pdf").as_posix()
        tall = r"\resizebox{!}{\ifdim\height>.9\textheight.9\textheight\else\height\fi}"
        lines += [
            r"\begin{figure}[!htbp]\centering",
            rf"{tall}{{{FITTED}{{\includegraphics{{{path}}}}}}}",
            rf"\caption{{{escaped(plot.caption)}}}",
            r"\end{figure}" + r"\clearpage" * (index % 10 == 0),
        ]
    write_text(out / "report.tex", "\n".join([*lines, *_list("Notes", notes), "\\end{document}\n"]))


def _list(heading: str, items: Sequence[str]) -> list[str]:
    lines = [rf"\item {escaped(item)}" for item in items]
    return [rf"\section*{{{heading}}}", r"\begin{itemize}", *lines, r"\end{itemize}"] * bool(items)


def _floats(name: str, table: Table) -> str:
    lines = ["% Needs the packages booktabs and graphicx."]
    for start in range(0, len(table.rows), MOST_ROWS):
        caption = " ".join([f"{table.title}.", *(["Continued."] if start else table.notes)])
        lines += [
            r"\begin{table}[!htbp]\centering",
            rf"\caption{{{escaped(caption)}}}" + ("" if start else rf"\label{{tab:{name}}}"),
            rf"\smallskip{FITTED}{{%",
            table.tabular(slice(start, start + MOST_ROWS)).rstrip() + "}",
            "\\end{table}\n",
        ]
    return "\n".join(lines)
