"""Saving vectors, and their picture in two dimensions."""

import csv
import textwrap
import zipfile
from pathlib import Path
from typing import IO, Any, Literal

import numpy as np
import pandas as pd

from graphbench.data.files.tables.raw_table import SEEN_EDGES
from graphbench.errors import GraphbenchError
from graphbench.files import atomic
from graphbench.report.figures import COLOURS, figure, plain_ticks
from graphbench.report.table import save_csv

Format = Literal["parquet", "npz", "csv"]
MOST_DRAWN = 20_000
MOST_NAMED = 40
BLOCK_BYTES, MOST_PADDED_BYTES = 2**24, 2**32


def save_vectors(frame: pd.DataFrame, path: Path, kind: Format) -> None:
    """The frame's text columns are the keys, and its numeric ones the vectors."""
    if kind == "csv":
        save_csv(frame, path, quoting=csv.QUOTE_NONNUMERIC)
        return
    with atomic(path) as scratch, scratch.open("w+b") as file:
        if kind == "parquet":
            frame.to_parquet(file, index=False, use_dictionary=False)
        else:
            _save_npz(frame, file)


def _save_npz(frame: pd.DataFrame, file: IO[bytes]) -> None:
    """NumPy pads each text to the longest, so the keys are compressed, a block at a time."""
    arrays = {
        "vectors": frame.select_dtypes("number").to_numpy(),
        SEEN_EDGES: np.frombuffer(frame.attrs.get(SEEN_EDGES, "").encode(), np.uint8),
    }
    np.savez(file, **arrays)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, column in frame.select_dtypes("string").items():
            kind = np.dtype(("U", max(int(column.str.len().max()), 1)))
            if kind.itemsize * len(column) > MOST_PADDED_BYTES:
                raise GraphbenchError(
                    f"format=npz pads every id to the longest, here {kind.itemsize // 4:,} "
                    "characters, which is too large to load. Use format=parquet."
                )
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                header = {"descr": kind.str, "fortran_order": False, "shape": column.shape}
                np.lib.format.write_array_header_1_0(member, header)
                rows = max(BLOCK_BYTES // kind.itemsize, 1)
                for start in range(0, len(column), rows):
                    member.write(column.iloc[start : start + rows].to_numpy(kind).tobytes())


def plot_vectors(
    frame: pd.DataFrame, groups: np.ndarray | None, sizes: np.ndarray, size_name: str, path: Path
) -> None:
    """The first two principal components, coloured by group where there are any, else by size."""
    drawn = np.random.default_rng(0).permutation(len(frame))[:MOST_DRAWN]
    vectors = frame.iloc[drawn].select_dtypes("number").to_numpy(float)
    vectors = np.pad(vectors - vectors.mean(0), [(0, 0), (0, 1)])
    variances, axes = np.linalg.eigh(vectors.T @ vectors)
    x, y = (vectors @ axes[:, [-1, -2]]).T
    shares = variances[[-1, -2]].clip(0) / (variances.sum() or 1)
    if shares[1] < 1e-12:  # the axis would magnify rounding errors
        y = np.zeros_like(y)
    style: dict[str, Any] = {
        "s": float(np.clip(8000 / len(drawn), 3, 40)),
        "linewidths": 0,
        "alpha": 0.8,
    }

    with figure(path, 7, 5.5) as canvas:
        panel = canvas.subplots()
        names = [] if groups is None else sorted(set(groups[drawn]))
        if groups is not None and 1 < len(names) <= len(COLOURS):
            dots = [
                panel.scatter(x[groups[drawn] == n], y[groups[drawn] == n], **style) for n in names
            ]
            canvas.legend(dots, names, loc="outside right upper")
        else:
            coloured = panel.scatter(x, y, c=np.maximum(sizes[drawn], 1), norm="log", **style)
            plain_ticks(canvas.colorbar(coloured, label=size_name, shrink=0.7).ax.yaxis)
        if len(frame) <= MOST_NAMED:
            # Nodes in the same role fall on the same spot, and share a caption.
            spots = pd.Series(frame.iloc[drawn, 0].to_numpy()).groupby([x.round(3), y.round(3)])
            for spot, here in spots:
                caption = textwrap.shorten(", ".join(sorted(here)), 40, placeholder=" ...")
                panel.annotate(caption, spot, (4, 4), textcoords="offset points", fontsize=8)
        panel.set_xlabel(f"first principal component ({shares[0]:.0%} of the variance)")
        panel.set_ylabel(f"second ({shares[1]:.0%})")
        panel.margins(0.08)
        shown = f"{len(drawn):,} of " if len(drawn) < len(frame) else ""
        panel.set_title(f"{shown}{len(frame):,} {frame.columns[0]}s")
