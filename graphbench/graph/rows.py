"""Node inputs: a dense tensor, or sparse rows for wide inputs such as bags of words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, TypeVar, cast

import numpy as np
import torch
from torch import Tensor
from torch.utils.weak import WeakTensorKeyDictionary

from graphbench.graph.adjacency import Adjacency, offsets_of
from graphbench.graph.kernels import aggregate_sum


@dataclass(frozen=True, eq=False)
class SparseRows:
    """A sparse matrix. Picking and replacing rows is put off until after the product."""

    pattern: Adjacency
    values: Tensor
    order: Tensor | None = None
    replaced: tuple[Tensor, Tensor] | None = None  # which rows [n, 1], and by what vector
    # Products that the views of one training step share; see `sharing_products`.
    shared: dict[tuple[int, int], tuple[Tensor, ...]] | None = None

    @classmethod
    def from_scipy(cls, matrix: Any) -> Self:
        """From any scipy sparse matrix. Repeated entries are summed."""
        rows = matrix.tocsr().astype(np.float32)
        rows.sum_duplicates()
        rows.eliminate_zeros()
        offsets, columns = (torch.from_numpy(each).long() for each in (rows.indptr, rows.indices))
        return cls(Adjacency(offsets, columns, rows.shape[1]), torch.from_numpy(rows.data))

    @property
    def shape(self) -> tuple[int, int]:
        rows = self.pattern.num_receivers if self.order is None else len(self.order)
        return rows, self.pattern.num_senders

    def __getitem__(self, rows: Tensor) -> Self:
        order = rows if self.order is None else self.order[rows]
        replaced = self.replaced and (self.replaced[0][rows], self.replaced[1])
        return replace(self, order=order, replaced=replaced)

    def __matmul__(self, weight: Tensor) -> Tensor:
        known = {} if self.shared is None else self.shared
        if (key := (id(self.values), id(weight))) not in known:
            known[key] = aggregate_sum(self.pattern, weight, self.values), self.values, weight
        product = known[key][0]
        if self.order is not None:
            product = product.index_select(0, self.order)
        if self.replaced is not None:
            product = torch.where(self.replaced[0], self.replaced[1] @ weight, product)
        return product

    def to(self, device: torch.device) -> Self:
        return replace(self, pattern=self.pattern.to(device), values=self.values.to(device))

    @cached_property
    def dense(self) -> Tensor:
        rows = self.order
        if rows is None:
            rows = torch.arange(self.shape[0], device=self.values.device)
        row, entry = self.pattern.edges_of(rows)
        matrix = self.values.new_zeros(self.shape)
        matrix[row, self.pattern.senders[entry]] = self.values[entry]
        return matrix if self.replaced is None else torch.where(*self.replaced, matrix)


Rows = Tensor | SparseRows
R = TypeVar("R", bound=Rows)


def dense(x: Rows) -> Tensor:
    return x if isinstance(x, Tensor) else x.dense


def to_scipy(x: Rows) -> Any:
    """A CSR array of the same values."""
    from scipy.sparse import csr_array

    if isinstance(x, Tensor) or x.replaced is not None:
        return csr_array(dense(x).cpu().numpy())
    matrix = x.pattern.to_scipy(x.values)
    return matrix if x.order is None else matrix[x.order.cpu().numpy()]


def concatenate(parts: Sequence[Rows], dim: int) -> Rows:
    """`torch.cat`, which stays sparse if any part is."""
    if len(parts) == 1:
        return parts[0]
    if not (sparse := [part for part in parts if isinstance(part, SparseRows)]):
        return torch.cat(list(map(dense, parts)), dim)
    from scipy.sparse import hstack, vstack

    joined = (hstack if dim else vstack)(list(map(to_scipy, parts)))
    return SparseRows.from_scipy(joined).to(sparse[0].values.device)


def sharing_products(x: Rows) -> Rows:
    """A copy for one step, whose reorderings multiply by each weight only once."""
    return x if isinstance(x, Tensor) else replace(x, shared={})


def pick(x: Rows, rows: Tensor) -> Rows:
    """`x[rows]`, by the several times faster `index_select`."""
    if isinstance(x, Tensor):
        return x.index_select(0, rows)
    if len(rows) >= x.shape[0] or x.order is not None or x.replaced is not None:
        return x[rows]
    # Cut out, or every product would still be over all the rows.
    _, entry = x.pattern.edges_of(rows)
    pattern = Adjacency(offsets_of(x.pattern.counts[rows]), x.pattern.senders[entry], x.shape[1])
    return SparseRows(pattern, x.values[entry])


def leading(x: R, count: int) -> R:
    """`x[:count]`"""
    if count == x.shape[0]:
        return x
    if isinstance(x, Tensor):
        return cast(R, x[:count])
    return cast(R, x[torch.arange(count, device=x.values.device)])


def compact(x: Rows) -> Rows:
    """Sparse rows where their product is the faster one: wide and mostly zero."""
    filled = x.count_nonzero() if isinstance(x, Tensor) else len(x.values)
    if x.shape[1] < 256 or filled > 0.1 * x.shape[0] * x.shape[1]:
        return dense(x)
    if isinstance(x, SparseRows):
        return x
    row, column = x.nonzero().T
    pattern = Adjacency.from_sorted(row, column.contiguous(), (x.shape[0], x.shape[1]))
    return SparseRows(pattern, x[row, column])


def scale_columns(x: Rows, scale: Tensor) -> Rows:
    if isinstance(x, Tensor):
        return x * scale
    return replace(x, values=x.values * scale[x.pattern.senders])


def dropout(x: Rows, rate: float) -> Rows:
    """Zeroes each value with probability `rate` and rescales the others."""
    if isinstance(x, Tensor):
        return drop_values(x, rate)
    return replace(x, values=drop_values(x.values, rate))


def drop_values(x: Tensor, rate: float) -> Tensor:
    if rate == 0:
        return x
    # Sixteen random bits a value: a quarter of the draws, and several times faster than F.dropout.
    words = torch.empty((x.numel() + 3) // 4, dtype=torch.int64, device=x.device)
    draws = words.random_(-(2**63), None).view(torch.int16)[: x.numel()].view(x.shape)
    kept = draws >= min(round(rate * 2**16), 2**16 - 1) - 2**15
    scale = kept.to(x.dtype).div_(1 - rate)
    return x * scale if x.requires_grad else scale.mul_(x)


_constants = WeakTensorKeyDictionary()


def constant(x: Rows) -> Rows:
    """Marks inputs that every step will see unchanged, so their aggregation is done only once."""
    if isinstance(x, Tensor):
        _constants[x] = True
    return x


def is_constant(x: Rows) -> bool:
    return isinstance(x, Tensor) and not x.requires_grad and x in _constants
