"""What a result's place in the store depends on."""

from collections.abc import Iterator

from graphbench.config.settings import Spec
from graphbench.data import Network
from graphbench.experiment.job import METHOD, Job
from graphbench.experiment.pretrained import Pretraining
from graphbench.experiment.store import code_digest, key_for, plugin_digests
from graphbench.features import Columns


def baselines(job: Job, target: Network, seed: int) -> str:
    settings = job.settings
    specs = [settings.task, settings.transfer, settings.probe]
    learnt_from = [source.digest for source in job.sources(seed) if job.task.learns_on_source]
    if job.is_supervised:  # a shared item changes the splits, and classes are matched by name
        labels = target.labels_at(job.source_level)
        learnt_from.append(repr((job.shares_items(target, seed), labels and labels.classes)))
    where = settings.device, settings.backend, settings.threads
    return key_for(
        specs, learnt_from, target.digest, seed, bool(settings.tune), where, code_digest(specs)
    )


def result(job: Job, role: str, target: Network, pretraining: Pretraining, joined: Columns) -> str:
    """The role itself is not in it, since one job's control is another's method."""
    transfer = job.transfer_spec(role)
    views = _view_code(transfer)
    return key_for(
        baselines(job, target, pretraining.seed), transfer, views, pretraining.key, vars(joined)
    )


def _view_code(transfer: Spec) -> list[list[str]]:
    return plugin_digests(filter(None, transfer.get("views", {}).values()))


def is_stored(job: Job) -> bool:
    """Whether the run would compute nothing that needs its device."""
    store = job.store
    return store.folder is not None and all(store.read(*each) for each in _entries(job))


def _entries(job: Job) -> Iterator[tuple[str, str]]:
    for seed in job.seeds:
        for target in job.dataset.targets(seed):
            problem, joined = job.pose(target, seed), job.joined([target])
            for role in job.arms():
                pretraining = Pretraining.for_arm(job, role, target, problem)
                yield "results", result(job, role, target, pretraining, joined)
                if role == METHOD and job.checkpoint is None:
                    yield pretraining.kind, pretraining.key
            if job.settings.controls:
                yield "results", baselines(job, target, seed)


def contents(job: Job) -> dict[tuple[str | None, str], str]:
    """Hashes that tell apart runs whose settings are equal but whose files or plug-ins differ.

    They are by role, with None for the baselines, and by target. The graphs are those of seed 0,
    since a generated set hands out others for each seed.
    """
    sources, found = [source.digest for source in job.sources(0)], {}
    for target in job.dataset.targets(0):
        for role, arm in [*job.arms().items(), (None, None)]:
            given = job.checkpoint.digest if job.checkpoint and role == METHOD else None
            code = plugin_digests(arm.specs()) if arm and not given else []
            if role is not None:
                code += _view_code(job.transfer_spec(role))
            found[role, target.name] = key_for([*sources, target.digest], given, code)[:8]
    return found
