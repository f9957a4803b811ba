"""A run: for each seed, pre-train on the source, then score the method and its controls."""

import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from graphbench.config.components import Blueprint
from graphbench.data import Network
from graphbench.experiment.job import Job
from graphbench.experiment.machine import Machine, machine_for
from graphbench.experiment.pretrained import Loaded, Pretraining, require_width, source_name
from graphbench.experiment.store import Store, code_digest, key_for, versions
from graphbench.report.outcome import Arm, Outcome, Score
from graphbench.tasks import Problem
from graphbench.training.parallel import parallel_map

CurveRows = list[dict[str, Any]]


def run(job: Job, out: Path | None = None) -> tuple[Outcome, CurveRows]:
    """Returns the scores and the training curves. Checkpoints go into `out`."""
    first = job.seeds[0]
    targets = job.dataset.targets(first)
    sources = job.sources(first)
    networks = [*sources, *targets]
    with machine_for(job.settings, (network.graph for network in networks)) as machine:
        runner = Runner(job, machine, Store(job.settings.store), out)
        notes = job.notes(networks) + runner.prepare(sources, targets)
        done = parallel_map(runner.run_seed, job.seeds, "seeds")

    source = job.checkpoint.source if job.checkpoint else source_name(sources)
    scores: dict[str, list[Score]] = defaultdict(list)
    for seed in done:
        for role, some in seed.scores.items():
            scores[role] += some
    blueprints = job.arms()
    arms = [
        Arm(role, _describe(job, role, blueprints.get(role)) | {"source": source}, some)
        for role, some in scores.items()
    ]
    reused = [flag for seed in done for flag in seed.reused]
    outcome = Outcome(
        arms,
        controls=len(blueprints) - 1,
        folds=job.task.has_folds,
        notes=list(dict.fromkeys(notes)),
        versions=versions(),
        reused=sum(reused),
        computed=len(reused) - sum(reused),
    )
    return outcome, [row for seed in done for row in seed.curves]


def _describe(job: Job, role: str, blueprint: Blueprint | None) -> dict[str, Any]:
    if blueprint is not None:
        return job.describe(blueprint)
    baseline = Blueprint({"none": {}}, {"_name_": role}, {"_name_": "none", "_target_": None})
    return job.describe(baseline)


@dataclass
class SeedResult:
    scores: dict[str, list[Score]] = field(default_factory=dict)  # by role
    curves: CurveRows = field(default_factory=list)
    reused: list[bool] = field(default_factory=list)

    def add(self, role: str, target: Network, seed: int, scores: dict[str, list[float]]) -> None:
        self.scores.setdefault(role, []).extend(
            Score(target.name, seed, metric, values, target.path)
            for metric, values in scores.items()
        )


@dataclass
class Runner:
    job: Job
    machine: Machine
    store: Store
    out: Path | None

    def prepare(self, sources: list[Network], targets: list[Network]) -> list[str]:
        """Meets bad data before any training, and fills the caches that the workers inherit."""
        job, device, notes = self.job, self.machine.device, []
        inputs = job.blueprint.inputs()
        for target in targets:
            problem = job.pose(target, job.seeds[0])
            if job.checkpoint:
                width = job.checkpoint.in_width
                job.checkpoint.require_unseen(target, problem.graph)
            else:
                width = inputs(problem.visible(sources[0]).to(device)).shape[1]
            require_width(target.name, inputs(problem.graph.to(device)), width)
            notes += problem.notes()
            if job.checkpoint and problem.graph is not target.graph:
                # Each seed holds out other edges.
                for seed in job.seeds[1:]:
                    job.checkpoint.require_unseen(target, job.pose(target, seed).graph)
        return notes

    def run_seed(self, seed: int) -> SeedResult:
        job, result = self.job, SeedResult()
        encoders: dict[str, Pretraining | Loaded] = {}  # targets share them where they can
        arms = job.arms()
        for target in job.dataset.targets(seed):
            problem = job.pose(target, seed)
            for role, blueprint in arms.items():
                new = self._encoder(role, blueprint, problem, seed)
                encoder = encoders.setdefault(new.key, new)
                if role == "method" and isinstance(new, Pretraining) and encoder is new:
                    self._keep(new, target if len(encoders) > 1 else None, result)
                score = partial(self._score, encoder, problem)
                scores, curves = self._stored(result, target, seed, encoder.key, score)
                result.add(role, target, seed, scores)
                where = {"stage": "transfer", "role": role, "target": target.name, "seed": seed}
                result.curves += [where | row for row in curves]
            if job.settings.controls:
                baselines = partial(problem.baselines, job.probe)
                for role, scores in self._stored(
                    result, target, seed, "baselines", baselines
                ).items():
                    result.add(role, target, seed, scores)
        return result

    def _encoder(
        self, role: str, blueprint: Blueprint, problem: Problem, seed: int
    ) -> Pretraining | Loaded:
        job = self.job
        if job.checkpoint and role == "method":
            return Loaded(job.checkpoint, self.machine)
        # Beside a checkpoint there is no source, and a control needs only the inputs' width.
        sources = [Network("", problem.graph)] if job.checkpoint else job.dataset.sources(seed)
        visible = [problem.visible(source) for source in sources]
        return Pretraining(blueprint, sources, visible, seed, self.machine, self.store)

    def _keep(self, encoder: Pretraining, only_for: Network | None, result: SeedResult) -> None:
        where = {"stage": "pretrain", "role": "method", "target": "", "seed": encoder.seed}
        result.curves += [where | row for row in encoder.checkpoint.curve]
        if self.out is not None:
            suffix = f"-{only_for.name}" if only_for else ""
            encoder.checkpoint.save(self.out / "checkpoints" / f"seed{encoder.seed}{suffix}.pt")

    def _score(self, encoder: Pretraining | Loaded, problem: Problem) -> Any:
        device, checkpoint, job = self.machine.device, encoder.checkpoint, self.job
        model, inputs = checkpoint.model(device), checkpoint.blueprint.inputs()
        return job.transfer.apply(model, problem.to(device), inputs, job.probe)

    def _stored(
        self,
        result: SeedResult,
        target: Network,
        seed: int,
        encoder_key: str,
        compute: Callable[[], Any],
    ) -> Any:
        settings = self.job.settings
        specs = [settings.task, settings.transfer, settings.probe]
        learnt_from = self.job.sources(seed) if self.job.task.learns_on_source else []
        content = [network.digest for network in (target, *learnt_from)]
        key = key_for(encoder_key, content, specs, seed, self.machine.key, code_digest(specs))
        payload, reused = self.store.obtain("results", key, lambda: json.dumps(compute()).encode())
        if encoder_key != "baselines":
            result.reused.append(reused)
        return json.loads(payload)
