"""The same models on PyTorch Geometric's and DGL's own layers, each in its fastest form."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import torch
import torch.nn.functional as F
import torch_geometric.nn as pyg
from torch import Tensor, nn
from torch_geometric.data import Data

from graphbench.graph import Graph
from graphbench.graph.kernels import dgl_installed
from graphbench.graph.propagation import with_loops

if dgl_installed():
    from graphbench.graph.dgl_kernel import dgl  # isort: skip
    import dgl.nn

SAMPLED_EDGES = 16384  # as many as graphbench's GVAE scores a step


@dataclass(frozen=True)
class Shape:
    layer: str
    widths: list[int]
    dropout: float = 0
    heads: tuple[int, ...] = (1, 1)


def _drop(x: Tensor, rate: float, training: bool) -> Tensor:
    if x.layout == torch.strided or not rate:
        return F.dropout(x, rate, training) if rate else x
    values = F.dropout(x.values(), rate, training)
    return torch.sparse_csr_tensor(x.crow_indices(), x.col_indices(), values, x.shape)


class Geometric(nn.Module):
    """With a CSR adjacency, or for attention the edge list, and cached normalisation."""

    def __init__(self, graph: Graph, shape: Shape, activation: nn.Module, last: nn.Module) -> None:
        super().__init__()
        self.dropout, self.after = (
            shape.dropout,
            nn.ModuleList([activation] * (len(shape.widths) - 2) + [last]),
        )
        self.layers = nn.ModuleList(
            map(self.layer(shape), shape.widths, shape.widths[1:], shape.heads)
        )
        self.structure = self.convert(graph, shape.layer)

    def layer(self, shape: Shape) -> Callable[[int, int, int], nn.Module]:
        return {
            "gcn": lambda a, b, _: pyg.GCNConv(a, b, cached=True),
            "sage": lambda a, b, _: pyg.SAGEConv(a, b),
            "gat": lambda a, b, h: pyg.GATConv(
                a, b // h, h, dropout=shape.dropout, add_self_loops=False
            ),
        }[shape.layer]

    def convert(self, graph: Graph, layer: str) -> Any:
        if layer == "gat":
            return torch.stack([with_loops(graph).senders, with_loops(graph).receivers])
        adjacency = graph.adjacency
        ones = torch.ones(len(adjacency.senders))
        return torch.sparse_csr_tensor(
            adjacency.offsets, adjacency.senders, ones, (graph.num_nodes,) * 2
        )

    def step(self, layer: nn.Module, x: Tensor) -> Tensor:
        return layer(x, self.structure)

    def forward(self, x: Tensor) -> Tensor:
        for layer, after in zip(self.layers, self.after, strict=True):
            x = after(self.step(layer, _drop(x, self.dropout, self.training)))
        return x


class DeepGraph(Geometric):
    def layer(self, shape: Shape) -> Callable[[int, int, int], nn.Module]:
        checked = {"allow_zero_in_degree": True}  # skips a scan on every call
        return {
            "gcn": lambda a, b, _: dgl.nn.GraphConv(a, b, **checked),
            "sage": lambda a, b, _: dgl.nn.SAGEConv(a, b, "mean"),
            "gat": lambda a, b, h: dgl.nn.GATConv(a, b // h, h, attn_drop=shape.dropout, **checked),
        }[shape.layer]

    def convert(self, graph: Graph, layer: str) -> Any:
        adjacency = graph.adjacency if layer == "sage" else with_loops(graph)
        converted = dgl.graph((adjacency.senders, adjacency.receivers), num_nodes=graph.num_nodes)
        converted.create_formats_()
        return converted

    def step(self, layer: nn.Module, x: Tensor) -> Tensor:
        if x.layout != torch.strided and isinstance(layer, dgl.nn.GraphConv):
            # It scales its input first, which a sparse one cannot take, so the product goes ahead.
            return (
                dgl.nn.GraphConv(1, 1, weight=False, bias=False, allow_zero_in_degree=True)(
                    self.structure, x @ layer.weight
                )
                + layer.bias
            )
        return layer(self.structure, x).flatten(1)


def fit(
    modules: nn.Module,
    losses: Callable[[], Iterable[Tensor]],
    epochs: int,
    lr: float,
    decay: float = 0,
) -> float:
    """Returns the seconds that training took."""
    optimiser = torch.optim.Adam(modules.parameters(), lr, weight_decay=decay, fused=True)
    started = time.perf_counter()
    for _ in range(epochs):
        for loss in losses():
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
    modules.eval()
    return time.perf_counter() - started


def dgi_loss(
    encoder: nn.Module, scorer: nn.Module, x: Tensor, shuffled: Callable[[], Tensor]
) -> Tensor:
    real, corrupted = encoder(x), encoder(shuffled())
    key = scorer(real.mean(0).sigmoid())
    return (F.softplus(-(real @ key)).mean() + F.softplus(corrupted @ key).mean()) / 2


def gvae_loss(mu: Tensor, deviation: nn.Module, edges: Tensor) -> Tensor:
    rho, count = deviation(mu).clamp(max=5), min(SAMPLED_EDGES, edges.shape[1])
    z = mu + rho.exp() * torch.randn_like(mu)
    pairs = torch.cat(
        [edges[:, torch.randint(edges.shape[1], (count,))], torch.randint(len(z), (2, count))], 1
    )
    true, false = (z.index_select(0, pairs[0]) * z.index_select(0, pairs[1])).sum(1).chunk(2)
    divergence = (mu.square() + (2 * rho).exp() - 1 - 2 * rho).sum(1).mean() / 2
    return (F.softplus(-true).mean() + F.softplus(false).mean()) / 2 + divergence / len(z)


class GraphGIN(nn.Module):
    """Four layers with every depth pooled, on batches that were collated beforehand."""

    def __init__(self, peer: str, in_width: int, width: int, classes: int) -> None:
        super().__init__()
        mlps = [
            nn.Sequential(
                nn.Linear(a, width), nn.BatchNorm1d(width), nn.ReLU(), nn.Linear(width, width)
            )
            for a in (in_width, width, width, width)
        ]
        self.peer = peer
        self.layers = nn.ModuleList(map(pyg.GINConv if peer == "PyG" else dgl.nn.GINConv, mlps))
        self.norms = nn.ModuleList(nn.BatchNorm1d(width) for _ in mlps)
        self.head = nn.Linear(in_width + 4 * width, classes)

    def collate(self, graph: Graph) -> Any:
        ends = graph.adjacency.senders, graph.adjacency.receivers
        if self.peer == "PyG":
            return Data(
                edge_index=torch.stack(ends), batch=graph.member_of, count=graph.num_members
            )
        batch = dgl.graph(ends, num_nodes=graph.num_nodes)
        batch.set_batch_num_nodes(graph.sizes)
        batch.create_formats_()
        return batch

    def forward(self, batch: Any, x: Tensor) -> Tensor:
        states = [x]
        for layer, norm in zip(self.layers, self.norms, strict=True):
            arguments = (
                (states[-1], batch.edge_index) if self.peer == "PyG" else (batch, states[-1])
            )
            states.append(norm(layer(*arguments)).relu())
        if self.peer == "PyG":
            return self.head(pyg.global_add_pool(torch.cat(states, 1), batch.batch, batch.count))
        return self.head(dgl.ops.segment_reduce(batch.batch_num_nodes(), torch.cat(states, 1)))
