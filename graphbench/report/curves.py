"""Training curves."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from graphbench.errors import GraphbenchError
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


def tensorboard_writer() -> Any:
    try:
        from torch.utils.tensorboard import SummaryWriter
    except ImportError as error:
        raise GraphbenchError(
            'tensorboard=true needs the extra: pip install ".[tensorboard]".'
        ) from error
    return SummaryWriter


def save_tensorboard(rows: Sequence[Mapping[str, Any]], folder: Path) -> None:
    shutil.rmtree(folder / "tensorboard", ignore_errors=True)  # of an earlier try of this very job
    with tensorboard_writer()(str(folder / "tensorboard")) as writer:
        for row in rows:
            where = [
                row["role"],
                row["target"],
                f"seed{row['seed']}",
                f"split{row['split']}" if "split" in row else "",
            ]
            for name in row.keys() & {"loss", "validation"}:
                writer.add_scalar(
                    "/".join(filter(None, [f"{row['stage']} {name}", *where])),
                    row[name],
                    row["epoch"],
                )
