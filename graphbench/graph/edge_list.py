"""What a graph's edges have beyond their pattern: direction, repeats, values and times."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np
import pandas as pd
from pandas.util import hash_pandas_object

Side = Literal["in", "out", "all"]  # a node's incoming edges, its outgoing ones, or both


@dataclass(frozen=True, eq=False)
class EdgeList:
    """A row for each edge as it was listed, without loops. It stays on the CPU.

    Attributes:
        ends: [2, rows]: from and to. Their order means nothing unless it is `directed`.
        values: Columns of floats or of categories, by name. Any cell may be missing.
        times: NaN where unknown.
        shares: How much of an edge each row is: a half where it is listed from both ends.
        split_by_time: Whether link prediction holds out the latest edges.
    """

    ends: np.ndarray
    directed: bool = False
    values: pd.DataFrame = field(default_factory=pd.DataFrame)
    times: np.ndarray | None = None
    shares: np.ndarray | None = None
    split_by_time: bool = False

    def __len__(self) -> int:
        return self.ends.shape[1]

    def __getitem__(self, rows: np.ndarray) -> Self:
        return replace(
            self,
            ends=self.ends[:, rows],
            values=self.values.iloc[rows] if len(self.values.columns) else self.values,
            times=None if self.times is None else self.times[rows],
            shares=None if self.shares is None else self.shares[rows],
        )

    @property
    def counts(self) -> np.ndarray:
        return np.ones(len(self), np.float32) if self.shares is None else self.shares

    def is_category(self, name: str) -> bool:
        return isinstance(self.values[name].dtype, pd.CategoricalDtype)

    def numbers(self, name: str, category: str | None = None) -> np.ndarray:
        """A column of numbers, or whether each row is of this category."""
        cells = self.values[name]
        return (cells if category is None else cells == category).to_numpy(np.float64)

    def seen_from(self, side: Side) -> list[np.ndarray]:
        """Pairs of a node and its neighbour, [2, rows] each, for the rows on this side of it."""
        if self.directed and side != "all":
            return [self.ends if side == "out" else self.ends[::-1]]
        return [self.ends, self.ends[::-1]]

    def with_reverses(self, chosen: np.ndarray) -> Self:
        """As a directed list in which the chosen rows run both ways."""
        both = self[np.concatenate([np.arange(len(self)), np.flatnonzero(chosen)])]
        return replace(both, ends=np.hstack([self.ends, self.ends[::-1, chosen]]), directed=True)

    @classmethod
    def union(cls, lists: Sequence["EdgeList"], starts: Sequence[int]) -> Self:
        """Of graphs whose nodes start at these numbers. What one of them lacks is missing there."""
        directed = any(each.directed for each in lists)
        lists = [
            each.with_reverses(np.ones(len(each), bool)) if each.directed < directed else each
            for each in lists
        ]
        frames = [e.values.reset_index(drop=True).reindex(range(len(e))) for e in lists]
        values = pd.concat(frames, ignore_index=True)
        words = values.select_dtypes(exclude="number").columns
        times = [np.full(len(e), np.nan) if e.times is None else e.times for e in lists]
        return cls(
            np.hstack([each.ends + start for each, start in zip(lists, starts, strict=False)]),
            directed,
            values.astype(dict.fromkeys(words, "category")),
            np.concatenate(times) if any(each.times is not None for each in lists) else None,
            np.concatenate([each.counts for each in lists]),
            all(each.split_by_time for each in lists),
        )

    @cached_property
    def digest(self) -> str:
        """The order of the rows is not in it."""
        first, second = self.ends
        if not self.directed:
            first, second = np.minimum(first, second), np.maximum(first, second)
        hashes = pd.util.hash_array(first.astype(np.int64) << 32 | second)
        columns = [self.values[name] for name in self.values]
        for column in [*columns, self.times, self.shares]:
            if column is not None:
                own = hash_pandas_object(pd.Series(column), index=False).to_numpy()
                hashes = pd.util.hash_array(hashes) + own
        hashes.sort()
        about = self.directed, self.split_by_time, list(self.values), self.times is None
        return f"{about} {hashlib.sha256(hashes.data).hexdigest()}"
