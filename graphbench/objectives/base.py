"""What an objective is."""

from dataclasses import fields

from torch import Tensor, nn

from graphbench.encoders import Encoder
from graphbench.graph import Graph, Rows
from graphbench.objectives.batches import Batch, Batching


class Objective(nn.Module):
    """A loss for an encoder, used alike in pre-training and in joint fine-tuning.

    It is built as `Objective(encoder, **settings)`. It reads the encoder's widths there and does
    not keep it. Draw random numbers from torch as usual: the caller has seeded them.
    """

    uses_edges = False  # whether it calls `batch.edges`, which a sampled batch must prepare for
    chance_loss: float | None = None  # the loss of guessing, where that is known
    # For targets that are dear to compute: train on one sample of so many nodes or member graphs.
    fixed_sample: int | None = None
    # Encoders with no weights that it works with all the same, by handing them what it fits.
    completes: tuple[type[Encoder], ...] = ()

    def unused(self) -> dict[str, str]:
        """The keys that have no effect with this objective, each with the reason."""
        keys = fields(Batching) if self.fixed_sample else ()
        return {f"pretrain.{key.name}": "the objective trains on one fixed sample" for key in keys}

    def hops_needed(self, encoder_hops: int) -> int:
        """How far a sampled batch must reach around the nodes that it scores."""
        return encoder_hops

    def fit(self, graph: Graph, x: Rows) -> None:
        """Called once with the whole source, before training. Keep the result in buffers."""

    def loss(self, encoder: Encoder, batch: Batch) -> Tensor:
        raise NotImplementedError(f"{type(self).__name__} must define loss(encoder, batch)")

    def after_step(self, encoder: Encoder, progress: float) -> None:
        """Called once the optimiser has moved; `progress` runs from 0 to 1."""

    def notes(self, encoder: Encoder) -> list[str]:
        """Lines for the output, where this is not the method of the paper."""
        return []

    def deploy(self, encoder: Encoder) -> Encoder:
        """The encoder that tasks get, which may wrap the given one with parts of the objective."""
        return encoder
