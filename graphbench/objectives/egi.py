"""EGI: ego-graph information maximisation (Zhu, Yang, Xu, Wang, Zhang and Han, NeurIPS 2021).

A centre's embedding z should tell the edges of its own ego-graph from those of another's. A second
network runs outwards along the sampled edges and leaves a state m on each node. An edge p -> q gets

    s = u . ReLU(W [z | m_p | x_q]),    m_q = ReLU(phi(x_q) + phi(x_p))  (psi(m_p) after hop 1)

and the loss is mean softplus(-s) + mean softplus(s') - 2 ln 2, where s' has another node's z.

Departures. As in the official code, and unlike the paper's equation 3, edges are scored one by one;
`score=ego` averages an ego-graph's logits first. As in the paper, and unlike the code, ego-graphs
are kept apart instead of merged. psi is a map of its own, so the input and hidden widths are free.
"""

import math
from typing import Literal

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from graphbench.encoders import Encoder
from graphbench.encoders.linear import Linear
from graphbench.errors import GraphbenchError
from graphbench.graph import Rows
from graphbench.graph.propagation import with_loops
from graphbench.graph.sampling import Hop, sample_ego_trees
from graphbench.objectives.base import Objective
from graphbench.objectives.batches import Batch
from graphbench.ranges import Count

MAX_STEP_VALUES = 2**29


class EGI(Objective):
    chance_loss = 0.0

    def __init__(
        self,
        encoder: Encoder,
        *,
        hops: Count,
        fanout: Count,
        width: Count,
        outward: bool,
        score: Literal["edge", "ego"],
    ) -> None:
        super().__init__()
        self.hops, self.fanout, self.width = hops, fanout, width
        self.outward, self.score = outward, score
        # W's three blocks are applied once a node and then gathered, not once an edge.
        self.from_centre = nn.Linear(encoder.width, width)
        self.from_state = nn.Linear(width, width, bias=False)
        self.from_input = Linear(encoder.in_width, width, bias=False, glorot=False)
        self.phi = Linear(encoder.in_width, width, glorot=False)
        self.psi = nn.Linear(width, width)
        self.out = nn.Linear(width, 1)

    def hops_needed(self, encoder_hops: int) -> int:
        return max(encoder_hops, self.hops)

    def loss(self, encoder: Encoder, batch: Batch) -> Tensor:
        graph, centres = batch.graph, batch.nodes
        if len(centres) * self.fanout**self.hops * self.width > MAX_STEP_VALUES:
            raise GraphbenchError(
                f"{len(centres)} ego-graphs of {self.fanout}^{self.hops} edges are too many "
                "for one step. Lower pretrain.hops, pretrain.fanout or pretrain.batch_size."
            )
        z = encoder.inner(graph, batch.inputs)
        others = batch.some_nodes(len(centres))
        adjacency = graph.adjacency if self.outward else with_loops(graph)
        tree = sample_ego_trees(adjacency, centres, self.hops, self.fanout, self.outward)
        return self.tree_loss(z[torch.stack([centres, others])], batch.inputs, centres, tree)

    def tree_loss(self, z: Tensor, x: Rows, centres: Tensor, tree: list[Hop]) -> Tensor:
        """`z` is [2, centres, width]: the centres' own embeddings, then other nodes'."""
        logits = self.logits(z, x, centres, tree)
        weight = torch.cat([hop.present.flatten(1) for hop in tree], dim=1).to(z.dtype)
        if self.score == "ego":
            logits = (logits * weight).sum(2) / weight.sum(1).clamp(min=1)
            weight = weight.amax(1)
        losses = F.softplus(-logits[0]) + F.softplus(logits[1]) - 2 * math.log(2)
        return (losses * weight).sum() / weight.sum().clamp(min=1)

    def logits(self, z: Tensor, x: Rows, centres: Tensor, tree: list[Hop]) -> Tensor:
        """[2, centres, edges], hop by hop. Positives and negatives share the edges' part."""
        from_input, phi = self.from_input(x), self.phi(x)
        root = self.from_centre(z)[:, :, None, None]
        message, logits = phi.index_select(0, centres)[:, None], []
        for depth, hop in enumerate(tree):
            edges = _gather(from_input, hop.nodes)
            hidden = (root + edges).relu_()
            logits.append(
                (hidden.view(-1, self.width) @ self.out.weight[0]).view(2, len(centres), -1)
            )
            if depth + 1 < len(tree):
                state = (_gather(phi, hop.nodes) + message[:, :, None]).relu_().flatten(1, 2)
                root = (self.from_centre(z)[:, :, None] + self.from_state(state))[:, :, :, None]
                if depth + 2 < len(tree):
                    message = self.psi(state)
        return torch.cat(logits, dim=2) + self.out.bias


def _gather(rows: Tensor, index: Tensor) -> Tensor:
    return rows.index_select(0, index.flatten()).view(*index.shape, -1)
