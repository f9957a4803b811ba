"""Gene networks, labelled by whether a gene is a transcription factor."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from graphbench.data.network import Labels, Network
from graphbench.data.published import Published


def read(entry: Published) -> Network:
    family = entry.reader
    separator = ";" if family == "cancer" else r"\s+"
    path = entry.fetch(entry.graph)
    rows = pd.read_csv(path, sep=separator, header=None, dtype=str, na_filter=False)
    ids, ends = np.unique(rows.to_numpy(object), return_inverse=True)
    first, second = ends.reshape(-1, 2).T
    factors = _factors(family, entry.fetch(entry.labels))
    labels = Labels(torch.tensor([gene in factors for gene in ids]).long(), ("no", "yes"))
    return Network.from_edges(
        entry.name, first, second, len(ids), ids=ids, labels=labels, namespace=family
    )


@cache
def _factors(family: str, path: Path) -> set[str]:
    """The cancer networks name genes by symbol, and the brain ones by Entrez id."""
    if family == "cancer":
        return set(path.read_text(encoding="utf-8").split())
    columns = ["Is TF?", "EntrezGene ID"]
    table = pd.read_csv(path, sep="\t", usecols=columns, dtype=str, encoding="latin1")
    return set(table["EntrezGene ID"][table["Is TF?"] == "Yes"])
