"""Figures' shared style and saving. No pyplot, so no global state and no window."""

import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import matplotlib
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogFormatter

from graphbench.files import atomic

# Okabe and Ito's colours, which survive colour blindness.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#777777", "#F0E442")

CHARACTER_WIDTH = 0.6  # a little above the font's average, as a share of its size

STYLE = {
    "text.parse_math": False,  # users' names stay text
    "font.size": 9,
    "pdf.fonttype": 42,  # TrueType, since publishers refuse Type 3
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": f"cycler(color={COLOURS})",
    "grid.color": "#E5E5E5",
    "legend.frameon": False,
}


@contextmanager
def figure(path: Path, width: float, height: float, pdf: bool = False) -> Iterator[Figure]:
    """A figure of this size in inches, saved when the block ends: as a PNG, and a PDF beside it."""
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        canvas = Figure(figsize=(width, height), dpi=130, layout="constrained")
        yield canvas
        _wrap_titles(canvas)
        with atomic(path) as scratch:
            canvas.savefig(scratch, format="png", pil_kwargs={"compress_level": 3})
        if pdf:
            canvas.set_layout_engine("none")  # it is laid out, which took most of the time
            with atomic(path.with_suffix(".pdf")) as scratch:
                canvas.savefig(scratch, format="pdf", metadata={"CreationDate": None})


def wrapped(text: str, characters: int = 30) -> str:
    return "\n".join(textwrap.fill(line, characters) for line in text.splitlines())


def _wrap_titles(canvas: Figure) -> None:
    """matplotlib's own wrapping reads dollar signs as mathematics, and leaves long words whole."""
    for title in canvas.texts:
        room = canvas.get_figwidth() * 72 / (CHARACTER_WIDTH * float(title.get_fontsize()))
        title.set_text(wrapped(title.get_text(), int(room)))
    for panel in canvas.axes:
        for text in (panel.title, panel.xaxis.label):
            points = panel.get_position().width * canvas.get_figwidth() * 72
            room = points / (CHARACTER_WIDTH * float(text.get_fontsize()))
            text.set_text(wrapped(text.get_text(), max(int(room), 20)))


def plain_ticks(axis: Axis) -> None:
    """For a log axis, whose usual labels are mathematics, which STYLE would print raw."""

    class Minor(LogFormatter):
        """Labels the ticks that LogFormatter would, which is none on a long axis."""

        def __call__(self, x: float, pos: int | None = None) -> str:
            return f"{x:,g}" if super().__call__(x, pos) else ""

    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    axis.set_minor_formatter(Minor())
