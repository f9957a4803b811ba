"""A run: for each seed, pre-train on the source, then score the method and its controls."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from graphbench.config.components import NO_PRETRAINING, ModelSettings
from graphbench.data import Network
from graphbench.experiment.job import Job
from graphbench.experiment.machine import Machine, machine_for
from graphbench.experiment.pretrained import Loaded, Pretraining, require_width, source_name
from graphbench.experiment.store import Store, code_digest, key_for, plugin_digests, versions
from graphbench.features import Columns
from graphbench.report.outcome import Arm, Outcome, Score
from graphbench.tasks import Problem, Scores
from graphbench.tasks.splits import VALIDATION_NOTE
from graphbench.training.loop import Curve
from graphbench.training.parallel import parallel_map

CurveRows = list[dict[str, Any]]


@dataclass(frozen=True)
class Unit:
    """What the store keeps as one result: an arm, or all the baselines, on a target and a seed."""

    role: str
    target: Network
    key: str
    compute: Callable[[], tuple[dict[str, Scores], Curve]]
    encoder: Pretraining | Loaded | None = None


@dataclass
class SeedResult:
    scores: dict[str, list[Score]] = field(default_factory=lambda: defaultdict(list))  # by role
    curves: CurveRows = field(default_factory=list)
    reused: list[bool] = field(default_factory=list)


def run(job: Job, out: Path | None = None) -> tuple[Outcome, CurveRows]:
    """Returns the scores and the training curves. Checkpoints go into `out`."""
    with _runner(job, out) as runner:
        # Whatever the store lacks is computed in workers; reading it is quicker than forking.
        missing = next((True for seed in job.seeds if not runner.has(seed)), False)
        notes = runner.prepare(check_inputs=missing)
        done = (
            parallel_map(runner.run_seed, job.seeds, "seeds")
            if missing
            else list(map(runner.run_seed, job.seeds))
        )

    scores: dict[str, list[Score]] = defaultdict(list)
    for seed in done:
        for role, some in seed.scores.items():
            scores[role] += some
    source = job.checkpoint.source if job.checkpoint else source_name(job.sources(job.seeds[0]))
    arms = job.arms()

    def settings_of(role: str) -> dict[str, Any]:
        baseline = ModelSettings({"none": {}}, {"_name_": role}, NO_PRETRAINING)
        return job.describe(arms.get(role, baseline)) | {"source": source}

    reused = [flag for seed in done for flag in seed.reused]
    outcome = Outcome(
        [Arm(role, settings_of(role), some) for role, some in scores.items()],
        controls=len(arms) - 1,
        folds=job.task.has_folds,
        notes=sorted(dict.fromkeys(notes), key=lambda note: note != VALIDATION_NOTE),
        versions=versions(),
        reused=sum(reused),
        computed=len(reused) - sum(reused),
    )
    return outcome, [row for seed in done for row in seed.curves]


def is_stored(job: Job) -> bool:
    """Whether the run would compute nothing."""
    with _runner(job, None) as runner:
        runner.prepare(check_inputs=job.settings.dry_run)
        return all(map(runner.has, job.seeds))


@contextmanager
def _runner(job: Job, out: Path | None) -> Iterator["Runner"]:
    networks = job.networks(job.seeds[0])
    with machine_for(job.settings, (network.graph for network in networks)) as machine:
        yield Runner(job, networks, machine, Store(job.settings.store), out)


@dataclass
class Runner:
    job: Job
    networks: list[Network]
    machine: Machine
    store: Store
    out: Path | None

    def prepare(self, check_inputs: bool) -> list[str]:
        """Meets bad data before any training, and fills the caches that the workers inherit."""
        job, first = self.job, self.job.seeds[0]
        inputs, notes = job.inputs, job.notes(self.networks)
        for target in job.dataset.targets(first):
            problem = job.pose(target, first)
            notes += [*job.attribute_notes([target], job.joined([target])), *problem.notes()]
            embedded = any(network.embedded_edges is not None for network in self.networks)
            if (job.checkpoint or embedded) and problem.graph is not target.graph:
                for seed in job.seeds:  # each holds out other edges
                    job.require_unseen(target, job.pose(target, seed).hidden)
            if check_inputs:
                graphs = [problem.graph, *map(problem.visible, job.sources(first)[:1])]
                job.model_settings.check_size(problem.graph)
                x, *others = map(inputs, graphs)
                require_width(
                    target.name,
                    x,
                    job.checkpoint.in_width if job.checkpoint else others[0].shape[1],
                )
                job.model_settings.model(x.shape[1], first)  # some refuse inputs of a certain width
        return notes

    def has(self, seed: int) -> bool:
        return all(self.store.read("results", unit.key) is not None for unit in self.units(seed))

    def run_seed(self, seed: int) -> SeedResult:
        result, kept = SeedResult(), set[str]()
        for unit in self.units(seed):
            target, encoder = unit.target, unit.encoder
            where = {"role": unit.role, "seed": seed}
            if (
                unit.role == "method"
                and isinstance(encoder, Pretraining)
                and encoder.key not in kept
            ):
                # Targets share a seed's encoder, unless each hides its own edges from the source.
                own = target.name if kept else ""
                kept.add(encoder.key)
                result.curves += [
                    where | {"stage": "pretrain", "target": own} | row
                    for row in encoder.checkpoint.curve
                ]
                if self.out is not None:
                    encoder.save(self.out / "checkpoints" / f"seed{seed}{own and '-'}{own}.pt")

            (by_role, curve), reused = self.store.obtain_json(unit.key, unit.compute)
            result.reused += [reused] * (encoder is not None)
            result.curves += [
                where | {"stage": "transfer", "target": target.name} | row for row in curve
            ]
            content = self._content(unit)
            for role, scores in by_role.items():
                for metric, splits in scores.items():
                    values, errors, shares = map(list, zip(*splits, strict=True))
                    result.scores[role or unit.role].append(
                        Score(
                            target.name,
                            seed,
                            metric,
                            values,
                            target.path,
                            content,
                            errors,
                            shares[0],
                        )
                    )
        return result

    def units(self, seed: int) -> Iterator[Unit]:
        job, settings = self.job, self.job.settings
        specs = [settings.task, settings.transfer, settings.probe]
        learnt_from = [source.digest for source in job.sources(seed) if job.task.learns_on_source]
        shared = key_for(specs, learnt_from, seed, self.machine.key, code_digest(specs))
        encoders: dict[str, Pretraining | Loaded] = {}
        for target in job.dataset.targets(seed):
            problem, joined = job.pose(target, seed), job.joined([target])
            for role, model_settings in job.arms().items():
                new = self._encoder(role, model_settings, problem)
                encoder = encoders.setdefault(new.key, new)
                key = key_for(shared, target.digest, encoder.key, vars(joined))
                score = partial(self._score, encoder, problem, joined)
                yield Unit(role, target, key, score, encoder)
            if settings.controls:
                yield Unit(
                    "baselines",
                    target,
                    key_for(shared, target.digest),
                    partial(self._baselines, problem),
                )

    def _content(self, unit: Unit) -> str:
        """Tells apart runs whose settings are equal but whose files or plug-ins were edited."""
        encoder = unit.encoder
        loaded = encoder.checkpoint.digest if isinstance(encoder, Loaded) else None
        code = (
            plugin_digests(encoder.model_settings.specs())
            if isinstance(encoder, Pretraining)
            else []
        )
        return key_for(self._digests[unit.target.name], loaded, code)[:8]

    @cached_property
    def _digests(self) -> dict[str, list[str]]:
        """At seed 0, since a generated set hands out other graphs for each seed."""
        sources = [source.digest for source in self.job.sources(0)]
        return {target.name: [*sources, target.digest] for target in self.job.dataset.targets(0)}

    def _encoder(
        self, role: str, model_settings: ModelSettings, problem: Problem
    ) -> Pretraining | Loaded:
        job = self.job
        if job.checkpoint and role == "method":
            return Loaded(job.checkpoint, self.machine)
        # Beside a checkpoint there is no source, and a control needs only the inputs' width.
        sources = [Network("", problem.graph)] if job.checkpoint else job.sources(problem.seed)
        visible = [problem.visible(source) for source in sources]
        return Pretraining(
            model_settings, job.inputs, sources, visible, problem.seed, self.machine, self.store
        )

    def _score(
        self, encoder: Pretraining | Loaded, problem: Problem, joined: Columns
    ) -> tuple[dict[str, Scores], Curve]:
        """The role is left blank: one job's control is another's method."""
        device, checkpoint, job = self.machine.device, encoder.checkpoint, self.job
        model, inputs = replace(checkpoint.model(device), joined=joined), job.inputs
        scores, curve = job.transfer.apply(model, problem.to(device), inputs, job.probe)
        return {"": scores}, curve

    def _baselines(self, problem: Problem) -> tuple[dict[str, Scores], Curve]:
        return problem.baselines(self.job.probe), []
