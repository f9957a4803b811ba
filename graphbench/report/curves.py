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


def best_epoch(folder: Path) -> list[float]:
    """Each fold's validation score at the epoch where their mean is highest."""
    curves = pd.read_csv(folder / "curves.csv").query("stage == 'transfer' and role == 'method'")
    by_epoch = curves.pivot(index="epoch", columns=["seed", "split"], values="validation").dropna()
    return by_epoch.loc[by_epoch.mean(axis=1).idxmax()].tolist()
