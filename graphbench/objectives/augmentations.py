"""Random changes to a graph or its inputs. They work on samples and on sparse inputs too."""

from dataclasses import replace

import torch
from torch import Tensor

from graphbench.graph import Graph, Rows
from graphbench.graph.rows import scale_columns
from graphbench.graph.sampled import thinned


def drop_edges(graph: Graph, rate: float) -> Graph:
    """The graph less each direction of each edge with probability `rate`."""
    kept = torch.rand(len(graph.adjacency.senders), device=graph.device) >= rate
    return thinned(graph, kept, symmetric=False)


def remove_edges(graph: Graph, pairs: Tensor) -> Graph:
    """The graph less the edges between these [2, n] pairs, in both directions."""
    return thinned(graph, graph.entries_besides(pairs), graph.adjacency.symmetric)


def mask_columns(x: Rows, rate: float) -> Rows:
    """The inputs with each whole column set to zero with probability `rate`."""
    device = (x if isinstance(x, Tensor) else x.values).device
    return scale_columns(x, torch.rand(x.shape[1], device=device) >= rate)


def mask_nodes(x: Rows, chosen: Tensor, vector: Tensor) -> Rows:
    """The inputs with one vector, which may be learned, in the rows where `chosen` is true."""
    if isinstance(x, Tensor):
        return torch.where(chosen[:, None], vector, x)
    return replace(x, replaced=(chosen[:, None], vector))
