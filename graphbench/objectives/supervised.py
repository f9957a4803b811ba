"""Supervised pre-training: a linear head on the encoder predicts the source's labels.

Only tasks see labels, so the loss comes from `tasks.source_labels`, and not from a batch.
"""

from typing import Any

from torch import Tensor, nn

from graphbench.encoders import Encoder
from graphbench.encoders.identity import Identity
from graphbench.errors import GraphbenchError
from graphbench.objectives.base import Objective
from graphbench.objectives.batches import Batch


class Supervised(Objective):
    completes = (Identity,)

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.head = nn.Linear(encoder.width, 1)
        # What zero-shot and self-train apply, as plain data, and whether to nodes or graphs.
        self.source_head: dict[str, Any] | None = None
        self.level = "nodes"

    def resize(self, outputs: int) -> None:
        self.head = nn.Linear(self.head.in_features, outputs).to(self.head.weight.device)

    def unused(self) -> dict[str, str]:
        return {"pretrain.batch_size": "supervised pre-training sizes its own steps"}

    def loss(self, encoder: Encoder, batch: Batch) -> Tensor:
        raise GraphbenchError(
            "pretrain=supervised has no loss without a source's labels. Choose another objective."
        )

    def get_extra_state(self) -> dict[str, Any]:
        return {"outputs": self.head.out_features, "head": self.source_head, "level": self.level}

    def set_extra_state(self, state: dict[str, Any]) -> None:
        self.resize(state["outputs"])
        self.source_head, self.level = state["head"], state["level"]
