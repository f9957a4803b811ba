"""What a probe is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from torch import Tensor, nn

from graphbench.errors import GraphbenchError
from graphbench.tasks.heads import Head
from graphbench.tasks.kinds import Examples, LabelKind


class Probe(ABC):
    """Learns labels from frozen embeddings."""

    def head(self, width: int, outputs: int) -> nn.Module:
        """The probe's form as a network that can be trained together with an encoder."""
        raise GraphbenchError(
            "this probe is no network, so it cannot be fine-tuned. Use probe=linear or probe=mlp."
        )

    def fit(self, z: Tensor, splits: Sequence[Examples], kind: LabelKind) -> list[Head]:
        """One head a split. `z` has a row for every item, and a head learns from its split's."""
        kinds = [kind.fitted(split.labels) for split in splits]
        targets = [
            Examples(s.rows, k.targets(s.labels)) for s, k in zip(splits, kinds, strict=True)
        ]
        heads = self.fit_targets(z, targets, kind)
        return [each.scoring(head) for each, head in zip(kinds, heads, strict=True)]

    @abstractmethod
    def fit_targets(self, z: Tensor, splits: Sequence[Examples], kind: LabelKind) -> list[Head]:
        """The same, on labels in the form that is trained on: numbers are standardised."""

    def unused(self, as_network: bool) -> dict[str, str]:
        """Its settings that have no effect when it is, or is not, trained as a network's head."""
        return {}
