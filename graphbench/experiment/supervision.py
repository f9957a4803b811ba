"""What a run with a source's labels says and refuses, once the data has been read."""

import torch

from graphbench.data import Network
from graphbench.errors import GraphbenchError
from graphbench.experiment.checkpoint import Checkpoint
from graphbench.experiment.job import Job
from graphbench.objectives.supervised import Supervised
from graphbench.tasks import Problem
from graphbench.tasks.labelled import Labelled
from graphbench.tasks.source_labels import SourceLabels
from graphbench.transfer.supervision import class_notes, require_classes


def supervision_notes(job: Job, target: Network, problem: Problem) -> list[str]:
    learned = _classes_learned(job, target, problem) if job.is_supervised else None
    if job.blends and job.shares_items(target, problem.seed):
        raise GraphbenchError(
            "the blend weighs its views on labels that they have not seen, and "
            f"pretrain=supervised would learn those of {target.name}. "
            "Name another graph as data.source, or use transfer=direct."
        )
    if not job.transfer.uses_source_head:
        return []
    assert isinstance(problem, Labelled)
    require_classes(target.name, problem.labels)
    if learned is None:
        return []
    names, level = learned
    if level != problem.level:
        raise GraphbenchError(
            f"the source's labels are of {level}, and this task's are of {problem.level}. "
            "Use transfer=direct."
        )
    notes = class_notes(names, target.name, problem.labels)
    if not job.transfer.uses_target_labels and not job.shares_items(target, problem.seed):
        notes.append(
            f"transfer={job.settings.transfer['_name_']} uses no target label; controls do."
        )
    return notes


def require_other_graph(supervised: Checkpoint, target: Network) -> None:
    if supervised.seen.include(target, target.graph.edges):
        raise GraphbenchError(
            f"by its ids and edges, the checkpoint has learned the labels of {target.name}, on "
            "which it would be tested. Leave out checkpoint=."
        )


def _classes_learned(job: Job, target: Network, problem: Problem) -> tuple[list[str], str]:
    if job.checkpoint is None:
        source = SourceLabels.of(job.sources(problem.seed), job.source_level, (target, problem))
        if not job.transfer.uses_source_head:
            return [], source.level
        require_classes("the source", source.labels)
        sizes = zip(source.labels.classes, source.labels.counts, strict=True)
        return [name for name, size in sizes if size], source.level

    from graphbench.transfer.zero_shot import source_head

    model = job.checkpoint.model(torch.device("cpu"))
    assert isinstance(model.objective, Supervised)
    level = model.objective.level
    if problem.withheld(level) is not None:
        require_other_graph(job.checkpoint, target)
    head = source_head(model)
    if head is None and job.transfer.uses_source_head:
        raise GraphbenchError("the checkpoint's source had no classes. Use transfer=direct.")
    return list(head.names) if head else [], level
