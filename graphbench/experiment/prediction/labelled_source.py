"""When `predict` learns from a source's labels, and from which of them."""

from dataclasses import replace

import pandas as pd
import torch

from graphbench.config.compose import Composer
from graphbench.config.settings import within
from graphbench.data import Network
from graphbench.data.files.nodes.several_labels import one_hot_classes
from graphbench.data.memory import InMemory
from graphbench.errors import GraphbenchError
from graphbench.experiment.job import Job
from graphbench.experiment.supervision import require_other_graph
from graphbench.tasks.overlap import shared_keys
from graphbench.tasks.source_labels import SourceLabels, without
from graphbench.transfer.carrying.carrier import FEWEST_A_CLASS

MOSTLY = 0.9  # of items have just one of several labels, where those are taken as classes
FEW_SHARED = 0.1  # a share of the source's labels that costs nothing to leave out


def with_recipe(job: Job) -> Job:
    """The job under recipe=label-transfer, if it has a labelled source and names no other."""
    settings, typed = job.settings, job.settings.typed
    if job.checkpoint or "recipe" in typed or ("pretrain" in typed and not job.is_supervised):
        return job
    if not job.is_supervised and "data.source_labels" not in typed:
        if "data.source" not in typed and not isinstance(job.dataset, InMemory):
            return job
        targets = job.dataset.targets(settings.seed)
        others = [each for each in job.dataset.sources(settings.seed) if each not in targets]
        if not any(each.labels or each.graph_labels for each in others):
            return job
    overrides = ["recipe=label-transfer", *settings.overrides]
    return Job.of(Composer(settings.config_dirs).settings(overrides), job.dataset)


def blended_if_enough(job: Job, target: Network) -> Job:
    """With five labels a class, the source's head becomes one view of the blend."""
    settings, labels = job.settings, target.labels_at(job.source_level)
    chosen = any(within(key, "transfer") for key in settings.typed)
    if chosen or job.checkpoint or not job.transfer.uses_source_head or labels is None:
        return job
    source = SourceLabels.of(job.sources(settings.seed), job.source_level).labels
    if labels.kind != "classes" or source.kind != "classes":
        return job
    labelled = {name for name, count in zip(labels.classes, labels.counts, strict=True) if count}
    if set(source.classes) - labelled or len(labels.labelled) < FEWEST_A_CLASS * len(labelled):
        return job
    blended = Composer(settings.config_dirs).settings([*settings.overrides, "transfer=blend"])
    return Job.of(blended, job.dataset)


def prepared(job: Job, target: Network) -> tuple[Job, Network, list[str]]:
    """With sources that give away none of the target's labels, on which quality is estimated."""
    if job.checkpoint is not None and (target.labels or target.graph_labels):
        require_other_graph(job.checkpoint, target)
    notes: list[str] = []
    sources = job.sources(job.settings.seed)
    if job.transfer.uses_source_head:
        target, *sources = (_in_classes(each, notes) for each in (target, *sources))
    sources = [_apart(source, target, job, notes) for source in sources]
    return replace(job, dataset=InMemory(sources, [target])), target, notes


def _in_classes(network: Network, notes: list[str]) -> Network:
    labels = network.labels
    if labels is None or labels.kind != "multi":
        return network
    classes = one_hot_classes(labels)
    if len(classes.labelled) < MOSTLY * len(labels.labelled):
        return network
    notes.append(
        f"Nearly all labelled nodes of {network.name} have one label, which is taken as their "
        f"class. The other {len(labels.labelled) - len(classes.labelled):,} count as unlabelled."
    )
    return replace(network, labels=classes)


def _apart(source: Network, target: Network, job: Job, notes: list[str]) -> Network:
    level = job.source_level
    theirs, ours = source.labels_at(level), target.labels_at(level)
    if theirs is None or ours is None or (keys := shared_keys(source, target, level)) is None:
        return source
    known = pd.Series(ours.labelled.numpy(), keys[1][ours.labelled.numpy()])
    twins = known[~known.index.duplicated()].reindex(keys[0][theirs.labelled.numpy()])
    shared = theirs.labelled[torch.tensor(twins.notna().to_numpy())]
    if not len(shared):
        return source
    if theirs.kind == ours.kind == "classes" and len(shared) > FEW_SHARED * len(theirs.labelled):
        # Unrelated graphs often both number their nodes from 0, and then the labels disagree.
        first = theirs.in_terms_of(ours.classes).values[shared]
        second = ours.values[torch.tensor(twins.dropna().to_numpy(int))]
        chance = sum((first == c).double().mean() * (second == c).sum() for c in second.unique())
        if (first == second).sum() < chance + (len(shared) - chance) / 4:
            return source
    if len(shared) == len(theirs.labelled):
        raise GraphbenchError(
            f"every label of the source {source.name} is one of the target's. Name another "
            "labelled graph as data.source, or use pretrain=none."
        )
    notes.append(f"Left out of {source.name}: {len(shared):,} labels of the target's own {level}.")
    left = without(theirs, shared)
    return replace(source, graph_labels=left) if level == "graphs" else replace(source, labels=left)
