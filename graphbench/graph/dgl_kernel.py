"""The seam's primitives on `dgl.ops`. This is the one place that imports DGL."""

import os
from typing import Any
from weakref import WeakKeyDictionary

from torch import Tensor

from graphbench.graph.adjacency import Adjacency

# Without this, importing DGL prints a notice and writes ~/.dgl/config.json.
os.environ.setdefault("DGLBACKEND", "pytorch")

import dgl

_blocks: WeakKeyDictionary[Adjacency, Any] = WeakKeyDictionary()


def _block(adjacency: Adjacency) -> Any:
    if adjacency not in _blocks:
        in_given_order = adjacency.senders.new_empty(0)
        _blocks[adjacency] = dgl.create_block(
            ("csc", (adjacency.offsets, adjacency.senders.contiguous(), in_given_order)),
            num_src_nodes=adjacency.num_senders,
            num_dst_nodes=adjacency.num_receivers,
        )
    return _blocks[adjacency]


def aggregate_sum(adjacency: Adjacency, x: Tensor, weights: Tensor | None) -> Tensor:
    if weights is None:
        return dgl.ops.copy_u_sum(_block(adjacency), x.contiguous())
    if x.shape[-1] == 1:  # DGL's kernel for one column needs edge ids, which the block leaves out
        return aggregate_sum(adjacency, x.expand(*x.shape[:-1], 2), weights)[..., :1]
    return dgl.ops.u_mul_e_sum(
        _block(adjacency), x.contiguous(), weights.unsqueeze(-1).contiguous()
    )


def aggregate_max(adjacency: Adjacency, x: Tensor) -> Tensor:
    largest = dgl.ops.copy_u_max(_block(adjacency), x.contiguous())
    return largest.masked_fill((adjacency.counts == 0)[:, None], 0)


def edge_softmax(adjacency: Adjacency, scores: Tensor) -> Tensor:
    return dgl.ops.edge_softmax(_block(adjacency), scores.contiguous())
