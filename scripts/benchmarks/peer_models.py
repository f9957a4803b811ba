"""The same models on PyTorch Geometric's and DGL's own layers, each in its fastest form.

Each is built from one of our encoders, and starts from its weights.
"""

import math
from collections.abc import Callable, Iterable
from copy import deepcopy
from typing import Any

import torch
import torch.nn.functional as F
import torch_geometric.nn as pyg
from torch import Tensor, nn

from graphbench.encoders.activation import PReLU
from graphbench.encoders.directed import BothDirections
from graphbench.encoders.gat import GATLayer
from graphbench.encoders.gcn import GCNLayer
from graphbench.encoders.linear import Linear
from graphbench.encoders.stack import Stack
from graphbench.graph import Graph
from graphbench.graph.adjacency import Adjacency
from graphbench.graph.kernels import dgl_installed
from graphbench.graph.propagation import with_loops
from graphbench.training import Schedule

if dgl_installed():
    from graphbench.graph.dgl_kernel import dgl  # isort: skip
    import dgl.nn

NAMES = ("PyG", "DGL") if dgl_installed() else ("PyG",)
SAMPLED_EDGES = 16384  # as many as graphbench's GVAE scores a step


def loaded(module: nn.Module, weights: dict[str, Tensor]) -> nn.Module:
    module.load_state_dict(weights)
    return module


def linear(ours: Linear) -> nn.Module:
    bias = {} if ours.bias is None else {"bias": ours.bias}
    return loaded(nn.Linear(*ours.weight.shape, bool(bias)), {"weight": ours.weight.T, **bias})


def require_alike(ours: Tensor, theirs: Tensor) -> None:
    torch.testing.assert_close(ours, theirs, rtol=1e-2, atol=1e-3 * ours.abs().max().item())


def dgl_graph(adjacency: Adjacency) -> Any:
    graph = dgl.graph((adjacency.senders, adjacency.receivers), num_nodes=adjacency.num_receivers)
    graph.create_formats_()
    return graph


def _drop(x: Tensor, rate: float, training: bool) -> Tensor:
    if x.layout == torch.strided or not rate:
        return F.dropout(x, rate, training) if rate else x
    values = F.dropout(x.values(), rate, training)
    return torch.sparse_csr_tensor(x.crow_indices(), x.col_indices(), values, x.shape)


class Geometric(nn.Module):
    """With a CSR adjacency, or for attention the edge list, and cached normalisation."""

    def __init__(self, graph: Graph, ours: Stack) -> None:
        super().__init__()
        self.dropout, first = ours.dropout, ours.blocks[0].layer
        self.layers = nn.ModuleList(self.layer(block.layer) for block in ours.blocks)
        self.after = nn.ModuleList(
            nn.PReLU() if isinstance(b.activation, PReLU) else b.activation for b in ours.blocks
        )
        sides = ("in", "out") if ours.direction == "both" else ("all",)
        self.structures = [self.convert(ours.edges.view(graph, side), first) for side in sides]

    def layer(self, ours: Any) -> nn.Module:
        if isinstance(ours, BothDirections):  # of SAGE. DirGNNConv takes no CSR adjacency.
            means = (self.mean(side.others.weight) for side in (ours.incoming, ours.outgoing))
            return nn.ModuleList([*means, linear(ours.root)])
        if isinstance(ours, GCNLayer):
            return self.gcn(ours.linear.weight, ours.linear.bias)
        if isinstance(ours, GATLayer):
            return self.gat(ours, *ours.attention.vectors[None].unbind(-1))
        return self.sage(ours.others.weight, ours.own.weight, ours.own.bias)

    def gcn(self, weight: Tensor, bias: Tensor) -> nn.Module:
        return loaded(
            pyg.GCNConv(*weight.shape, cached=True), {"lin.weight": weight.T, "bias": bias}
        )

    def gat(self, ours: GATLayer, sending: Tensor, receiving: Tensor) -> nn.Module:
        weight, (_, heads, width) = ours.linear.weight, sending.shape
        layer = pyg.GATConv(len(weight), width, heads, dropout=self.dropout, add_self_loops=False)
        vectors = {"att_src": sending, "att_dst": receiving}
        return loaded(layer, {"lin.weight": weight.T, "bias": ours.bias, **vectors})

    def sage(self, others: Tensor, own: Tensor, bias: Tensor) -> nn.Module:
        weights = {"lin_l.weight": others.T, "lin_r.weight": own.T, "lin_l.bias": bias}
        return loaded(pyg.SAGEConv(*own.shape), weights)

    def mean(self, weight: Tensor) -> nn.Module:
        layer = pyg.GCNConv(*weight.shape, normalize=False, bias=False, aggr="mean")
        return loaded(layer, {"lin.weight": weight.T})

    def convert(self, graph: Graph, layer: nn.Module) -> Any:
        if isinstance(layer, GATLayer):
            return torch.stack([with_loops(graph).senders, with_loops(graph).receivers])
        adjacency = graph.adjacency
        ones = torch.ones(len(adjacency.senders))
        return torch.sparse_csr_tensor(
            adjacency.offsets, adjacency.senders, ones, (graph.num_nodes,) * 2
        )

    def step(self, layer: nn.Module, structure: Any, x: Tensor) -> Tensor:
        return layer(x, structure)

    def forward(self, x: Tensor) -> Tensor:
        for layer, after in zip(self.layers, self.after, strict=True):
            x = _drop(x, self.dropout, self.training)
            if isinstance(layer, nn.ModuleList):
                incoming, outgoing = map(self.step, layer, self.structures, (x, x))
                x = after((incoming + outgoing) / 2 + layer[2](x))
            else:
                x = after(self.step(layer, *self.structures, x))
        return x


class Convolution(nn.Module):
    """DGL's GraphConv. It scales its input first, which a sparse one cannot take."""

    def __init__(self, weight: Tensor, bias: Tensor | None, norm: str) -> None:
        super().__init__()
        self.weight = nn.Parameter(weight.detach().clone())
        self.layer = dgl.nn.GraphConv(
            *weight.shape, norm, weight=False, bias=bias is not None, allow_zero_in_degree=True
        )

    def forward(self, graph: Any, x: Tensor) -> Tensor:
        if x.layout == torch.strided:
            return self.layer(graph, x, self.weight)
        return self.layer(graph, x @ self.weight)


class DeepGraph(Geometric):
    """`allow_zero_in_degree` skips a scan on every call."""

    def gcn(self, weight: Tensor, bias: Tensor) -> nn.Module:
        return Convolution(weight, bias, "both")

    def gat(self, ours: GATLayer, sending: Tensor, receiving: Tensor) -> nn.Module:
        weight, (_, heads, width) = ours.linear.weight, sending.shape
        layer = dgl.nn.GATConv(
            len(weight), width, heads, attn_drop=self.dropout, allow_zero_in_degree=True
        )
        vectors = {"attn_l": sending, "attn_r": receiving}
        return loaded(layer, {"fc.weight": weight.T, "bias": ours.bias, **vectors})

    def sage(self, others: Tensor, own: Tensor, bias: Tensor) -> nn.Module:
        weights = {"fc_neigh.weight": others.T, "fc_self.weight": own.T, "fc_self.bias": bias}
        return loaded(dgl.nn.SAGEConv(*own.shape, "mean"), weights)

    def mean(self, weight: Tensor) -> nn.Module:
        return Convolution(weight, None, "right")

    def convert(self, graph: Graph, layer: nn.Module) -> Any:
        looped = isinstance(layer, GCNLayer | GATLayer)
        return dgl_graph(with_loops(graph) if looped else graph.adjacency)

    def step(self, layer: nn.Module, structure: Any, x: Tensor) -> Tensor:
        return layer(structure, x).flatten(1)


def fit(
    modules: nn.Module,
    losses: Callable[[], Iterable[Tensor]],
    schedule: Schedule,
    validate: Callable[[], float] | None = None,
) -> None:
    """It leaves the modules at their best epoch, if there is a `validate`."""
    optimiser = torch.optim.Adam(
        modules.parameters(), weight_decay=schedule.weight_decay, fused=True
    )
    best, kept = -math.inf, None
    for epoch in range(schedule.epochs):
        optimiser.param_groups[0]["lr"] = schedule.lr_at(epoch)
        modules.train()
        for loss in losses():
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        if validate and (score := validate()) > best:
            best, kept = score, deepcopy(modules.state_dict())
    if kept:
        modules.load_state_dict(kept)
    modules.eval()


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
