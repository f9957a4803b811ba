"""GVAE: the variational graph auto-encoder (Kipf and Welling, 2016).

z = mu + exp(rho) * noise should reconstruct A + I through sigmoid(z z^T), with ones and zeros
weighted equally; the mean KL divergence from N(0, I) is added, divided by N as their code does.

Departures: pairs are sampled beyond `sample` nodes. rho, a log standard deviation, is a linear map
of the encoder's output and is capped so that hubs cannot overflow it. With `project`, mu is such a
map too, since an encoder that ends in a ReLU could otherwise give no negative logit.
"""

import torch
from torch import Tensor, nn

from graphbench.encoders import Encoder
from graphbench.objectives.base import Objective
from graphbench.objectives.batches import Batch
from graphbench.objectives.reconstruction import reconstruction, sample_pairs
from graphbench.ranges import TwoOrMore

MAX_LOG_DEVIATION = 5


def kl_divergence(mu: Tensor, rho: Tensor, rows: Tensor) -> Tensor:
    return (mu.square() + (2 * rho).exp() - 1 - 2 * rho).sum(1).index_select(0, rows).mean() / 2


class GVAE(Objective):
    uses_edges = True

    def __init__(
        self, encoder: Encoder, *, variational: bool, project: bool, sample: TwoOrMore
    ) -> None:
        super().__init__()
        self.mu = nn.Linear(encoder.width, encoder.width) if project else nn.Identity()
        self.rho = nn.Linear(encoder.width, encoder.width) if variational else None
        self.sample = sample

    def loss(self, encoder: Encoder, batch: Batch) -> Tensor:
        h = encoder.inner(batch.graph, batch.inputs)
        n, entries = batch.graph.whole.num_nodes, max(2 * batch.graph.whole.num_edges, 1)
        (nodes, edges), scored = sample_pairs(batch, self.sample), batch.nodes
        if len(nodes) + edges.numel() < len(h) / 2:  # then only those rows need decoding
            used, local = torch.cat([nodes, edges.flatten()]).unique(return_inverse=True)
            h, nodes, edges = (
                h.index_select(0, used),
                local[: len(nodes)],
                local[len(nodes) :].view(2, -1),
            )
            scored = nodes
        z, penalty = self.mu(h), h.new_zeros(())
        if self.rho is not None:
            rho = self.rho(h).clamp(max=MAX_LOG_DEVIATION)
            penalty = kl_divergence(z, rho, scored) / n
            z = z + rho.exp() * torch.randn_like(z)
        ones, zeros = reconstruction(z, nodes, edges, batch.graph.whole)
        return n**2 * (ones / entries + zeros / max(n**2 - entries, 1)) / 2 + penalty
