"""What is said and refused once the data has been read, before any training."""

from collections.abc import Sequence

from torch import Tensor

from graphbench.data import Network
from graphbench.data.network import NAMESPACE
from graphbench.errors import GraphbenchError
from graphbench.experiment.alignment import alignment_notes
from graphbench.experiment.job import Job
from graphbench.experiment.pretrained import require_width
from graphbench.experiment.seen_edges import SeenEdges
from graphbench.experiment.supervision import supervision_notes
from graphbench.features import Columns
from graphbench.features.flows import described
from graphbench.tasks.splits import VALIDATION_NOTE


def check_data(job: Job, inputs: bool = True) -> None:
    """Checking the `inputs` computes them, which also fills the caches that workers inherit."""
    first = job.settings.seed
    embedded = any(network.embedded_edges is not None for network in job.networks(first))
    for target in job.dataset.targets(first):
        problem = job.pose(target, first)
        supervision_notes(job, target, problem)  # for its refusals
        if (job.checkpoint or embedded) and problem.graph is not target.graph:
            for seed in job.seeds:  # each holds out other edges
                _require_unseen(job, target, job.pose(target, seed).hidden)
        if inputs:
            job.model.encoder.check_size(problem.graph)
            x = job.inputs(problem.graph)
            if job.checkpoint:
                width = job.checkpoint.in_width
            else:
                width = job.inputs(problem.visible(job.sources(first)[0])).shape[1]
            require_width(target.name, x, width)
            job.model_settings.model(width, first)  # some refuse inputs of a certain width


def _require_unseen(job: Job, target: Network, hidden: Tensor) -> None:
    """Refuses to test on edges that the checkpoint, or embeddings given as attributes, saw."""
    if job.checkpoint is not None:
        job.checkpoint.require_unseen(target, hidden)
    for network in (target, *job.sources(job.settings.seed)):
        record = network.embedded_edges
        if record is None or not job.inputs.reads_attributes:
            continue
        if not record:
            raise GraphbenchError(
                f"the attributes of {network.name} are named as graphbench's embeddings are, and "
                "may have seen the edges that this task holds out. Leave them out, or, if they "
                "were made without those edges, rename their columns."
            )
        if SeenEdges.from_text(record).include(target, hidden):
            raise GraphbenchError(
                f"the attributes of {network.name} are embeddings that have seen edges that this "
                "task holds out. Leave them out, and each seed pre-trains without those."
            )


def notes_on(job: Job) -> list[str]:
    """What a reader of a run's scores must know."""
    first = job.settings.seed
    notes = data_notes(job)
    for target in job.dataset.targets(first):
        notes += attribute_notes(job, [target], job.joined([target], rescale=False))
        problem = job.pose(target, first)
        notes += [*problem.notes(), *supervision_notes(job, target, problem)]
    return sorted(dict.fromkeys(notes), key=lambda note: note != VALIDATION_NOTE)


def data_notes(job: Job) -> list[str]:
    changed = job.model_settings.features != job.settings.features
    return [
        *job.dataset.notes_on(job.networks(job.settings.seed)),
        *alignment_notes(job.model_settings, changed),
        *job.model.notes(),
    ]


def attribute_notes(job: Job, targets: Sequence[Network], joined: Columns) -> list[str]:
    """Says so wherever a user's attributes do not simply go into the encoder."""
    notes: list[str] = []
    if job.blends and job.settings.command["_name_"] != "embed":  # it reads them by itself
        return notes
    if joined.count:
        notes.append(f"Joined to the encoder's output, since the source lacks them: {joined}.")
    if joined.flows:
        flows = described(joined.flows)
        notes.append(f"Joined to the encoder's output, since the source lacks them: {flows}.")
    for target in targets:
        unused = job.inputs.unread(target.graph).without(joined)
        if unused.count and target.namespace == NAMESPACE:
            features = "+".join(job.settings.features)
            cause = "the checkpoint" if job.checkpoint else f"features={features}"
            notes.append(f"Not used by {cause}: {unused} of {target.name}.")
    return notes
