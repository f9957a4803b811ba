"""What is refused where a source's labels are involved."""

from collections.abc import Sequence

from graphbench.data import Labels
from graphbench.errors import GraphbenchError
from graphbench.objectives.supervised import Supervised
from graphbench.transfer.base import Transfer
from graphbench.transfer.blend.mode import Blend
from graphbench.transfer.finetune import JointFinetune
from graphbench.transfer.pretraining import Model


def check_supervision(model: Model, transfer: Transfer, from_checkpoint: bool) -> None:
    if not isinstance(model.objective, Supervised):
        if not transfer.uses_target_labels:
            raise GraphbenchError(
                "zero-shot and self-train apply what was learned from the source's labels. "
                "Use pretrain=supervised, or recipe=label-transfer."
            )
    elif not model.encoder.trainable and not (
        transfer.uses_source_head or isinstance(transfer, Blend)
    ):
        raise GraphbenchError(
            "this encoder has no weights, so pretrain=supervised learns only a head. "
            "Apply it with transfer=zero-shot, self-train or blend."
        )
    elif from_checkpoint and isinstance(transfer, JointFinetune):
        raise GraphbenchError(
            "transfer=joint-finetune goes on learning the source's labels, which a checkpoint "
            "does not hold. Use transfer=post-finetune."
        )


def require_classes(name: str, labels: Labels) -> None:
    if labels.kind != "classes":
        raise GraphbenchError(
            f"only classes are carried to another graph, and {name} is labelled {labels.wording}. "
            "Set data.label_kind=classes if they are classes. Otherwise fine-tune, or run predict "
            "on the source and apply its model.pt with model=."
        )


def class_notes(learned: Sequence[str], name: str, labels: Labels) -> list[str]:
    """Refuses a target that has none of the source's classes, and names those that differ."""
    require_classes(name, labels)
    if not set(learned) & set(labels.classes):
        raise GraphbenchError(
            f"classes are matched by name, and the source ({_listed(learned)}) shares none with "
            f"{name} ({_listed(labels.classes)}). Give equal classes equal names."
        )
    new = [each for each in labels.classes if each not in learned]
    return [f"Classes of {name} that the source lacks: {_listed(new)}."] if new else []


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:6]) + (", ..." if len(names) > 6 else "")
