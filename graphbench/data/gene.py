"""Is a gene a transcription factor? Labels are from Lambert et al., Cell 2018.

Cancer networks: Popescu et al., arXiv 2007.04853. Brain networks: Zitnik and Leskovec, 2017.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd
import torch

from graphbench.data.dataset import NamedDataset
from graphbench.data.download import fetch, manifest
from graphbench.data.network import Labels, Network
from graphbench.ranges import Names

FOLDERS = {"cancer": "gene_cancer", "brain": "gene_ohmnet"}


@dataclass(kw_only=True)
class Gene(NamedDataset):
    family: Literal["cancer", "brain"]
    source: Names | None  # type: ignore[assignment]
    target: Names | None  # type: ignore[assignment]

    def __post_init__(self) -> None:
        self.source = self._checked("data.source", self.source or self.names()[0])
        self.target = self.target or [name for name in self.names() if name not in self.source]
        super().__post_init__()

    def names(self) -> Sequence[str]:
        return list(_files(self.family))

    def load(self, name: str) -> Network:
        return _read(self.family, name)

    def notes(self) -> list[str]:
        return [
            f"Substituted data: nine {self.family} networks, which overlap, stand in for the "
            "paper's, which cannot be had. Labels are from Lambert et al. (2018)."
        ]


def _files(family: str) -> dict[str, str]:
    paths = sorted(path for path in manifest() if path.startswith(FOLDERS[family]))
    return {Path(path).stem.lower(): path for path in paths}


@cache
def _factors(family: str) -> set[str]:
    """The cancer networks name genes by symbol, and the brain ones by Entrez id."""
    if family == "cancer":
        return set(fetch("tf/lambert2018.txt").read_text(encoding="utf-8").split())
    columns = ["Is TF?", "EntrezGene ID"]
    path = fetch("tf/DatabaseExtract_v_1.01.txt")
    table = pd.read_csv(path, sep="\t", usecols=columns, dtype=str, encoding="latin1")
    return set(table["EntrezGene ID"][table["Is TF?"] == "Yes"])


@cache
def _read(family: str, name: str) -> Network:
    separator = ";" if family == "cancer" else r"\s+"
    rows = pd.read_csv(
        fetch(_files(family)[name]), sep=separator, header=None, dtype=str, na_filter=False
    )
    ids, ends = np.unique(rows.to_numpy(object), return_inverse=True)
    first, second = ends.reshape(-1, 2).T
    labels = Labels(torch.tensor([gene in _factors(family) for gene in ids]).long(), ("no", "yes"))
    return Network.from_edges(
        name, first, second, len(ids), ids=ids, labels=labels, namespace=family
    )
