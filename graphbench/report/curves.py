"""Training curves."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from graphbench.report.table import save_csv

COLUMNS = ("stage", "role", "target", "seed", "split", "epoch", "loss", "validation")


def save_curves(rows: Sequence[Mapping[str, Any]], folder: Path) -> None:
    if rows:
        save_csv(pd.DataFrame(rows, columns=COLUMNS), folder / "curves.csv")
