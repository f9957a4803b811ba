"""Which source should one pre-train on? Estimators that answer without trying them all in full."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from graphbench.config.build import checked
from graphbench.data import Network
from graphbench.errors import GraphbenchError
from graphbench.experiment.checkpoint import Checkpoint
from graphbench.experiment.job import Job
from graphbench.experiment.machine import machine_for
from graphbench.experiment.pretrained import Encoders, Pretraining, require_width
from graphbench.similarity.coverage import degree_distance, uncovered
from graphbench.similarity.gap import Gap
from graphbench.similarity.logme import logme
from graphbench.tasks.labelled import Labelled
from graphbench.tasks.overlap import shared_keys
from graphbench.training.parallel import parallel_map
from graphbench.transfer.direct import Direct


@dataclass
class Candidate:
    """A source, with the briefly pre-trained encoder that some estimators look at."""

    source: Network
    job: Job
    gap: Gap
    epochs: int

    @property
    def seed(self) -> int:
        return self.job.settings.seed

    @cached_property
    def checkpoint(self) -> Checkpoint:
        settings = self.job.model_settings
        if not settings.pretrains:
            raise GraphbenchError(
                "this estimator pre-trains briefly, so it cannot have pretrain=none."
            )
        brief = replace(settings, pretrain=settings.pretrain | {"epochs": self.epochs})
        training = Pretraining(self.job, brief, [self.source], [self.source.graph], self.seed)
        return Encoders(self.job).get(training)

    def embed(self, target: Network) -> Tensor:
        if self.job.is_supervised and shared_keys(self.source, target, self.job.source_level):
            raise GraphbenchError(
                f"{self.source.name} shares items with {target.name}, so its labels would flatter "
                "its rank. Leave it out of data.source, or choose another objective."
            )
        job, graph = self.job, target.graph.to(self.job.device)
        model = replace(self.checkpoint.model(job.device), joined=job.joined([target]))
        x = job.inputs(graph)
        require_width(target.name, x, model.encoder.in_width)
        return Direct(batch_norm=job.transfer.batch_norm).frozen(model).nodes(graph, x).cpu()


def _effective_rank(candidate: Candidate, target: Network) -> float:
    z = candidate.embed(target).double()
    shares = (
        torch.linalg.eigvalsh(z.T.cov(correction=0).view(z.shape[1], -1)).clamp(min=1e-30).sqrt()
    )
    return float(torch.special.entr(shares / shares.sum()).sum().exp())


def _logme(candidate: Candidate, target: Network) -> float:
    problem = candidate.job.pose(target, candidate.seed)
    if not isinstance(problem, Labelled) or problem.level != "nodes":
        raise GraphbenchError("the estimator logme needs node labels and task=node.")
    known = problem.splits[0].known
    return logme(candidate.embed(target)[known].numpy(), problem.labels.values[known].numpy())


@dataclass(frozen=True)
class Estimator:
    score: Callable[[Candidate, Network], float]
    higher_is_better: bool
    trains: bool = False
    needs_labels: bool = False

    def oriented(self, scores: np.ndarray) -> np.ndarray:
        """The scores with the sign that makes higher better."""
        return scores if self.higher_is_better else -scores


ESTIMATORS = {
    "size": Estimator(lambda c, target: c.source.graph.num_nodes, True),
    "gap": Estimator(
        lambda c, target: c.gap.between(c.source.graph, target.graph, c.seed).gap, False
    ),
    "degree": Estimator(lambda c, target: degree_distance(c.source.graph, target.graph), False),
    "coverage": Estimator(lambda c, target: uncovered(c.source.graph, target.graph, c.seed), False),
    "embedding-rank": Estimator(_effective_rank, True, trains=True),
    "logme": Estimator(_logme, True, trains=True, needs_labels=True),
}


def gap_recipe(settings: dict[str, Any]) -> Gap:
    return Gap(**checked("gap", settings, Gap))


def rank_sources(job: Job, names: Sequence[str], gap: Gap, epochs: int) -> pd.DataFrame:
    """ranking.csv, with the seconds that each score took. Ties share the better rank."""
    seed = job.settings.seed
    sources, targets = job.dataset.sources(seed), job.dataset.targets(seed)

    def judge(source: Network) -> list[tuple[str, str, str, float, float]]:
        rows = []
        for name in names:
            candidate = Candidate(source, job, gap, epochs)
            for target in targets:
                started = time.perf_counter()
                score = float(ESTIMATORS[name].score(candidate, target))
                rows.append((source.name, target.name, name, score, time.perf_counter() - started))
        return rows

    with machine_for(job.settings, (each.graph for each in (*sources, *targets))):
        rows = [row for some in parallel_map(judge, sources, "sources") for row in some]
    frame = pd.DataFrame(rows, columns=["source", "target", "estimator", "score", "seconds"])
    oriented = frame.groupby("estimator").score.transform(lambda s: ESTIMATORS[s.name].oriented(s))
    frame.insert(
        4,
        "rank",
        oriented.groupby([frame.target, frame.estimator])
        .rank(method="min", ascending=False)
        .astype(int),
    )
    return frame


def gaps(job: Job, gap: Gap) -> pd.DataFrame:
    """gap.csv: every source against every target, and each target against itself."""
    seed = job.settings.seed
    sources, targets = job.dataset.sources(seed), job.dataset.targets(seed)
    pairs = [(s, t) for t in targets for s in dict.fromkeys([t, *sources])]

    def measure(pair: tuple[Network, Network]) -> tuple[object, ...]:
        source, target = pair
        # A generated set may use one name for its source and for its other graphs.
        name = (
            f"{source.name} (source)"
            if source is not target and source.name == target.name
            else source.name
        )
        return name, target.name, *vars(gap.between(source.graph, target.graph, seed)).values()

    with machine_for(job.settings, ()):
        rows = parallel_map(measure, pairs, "pairs")
    return pd.DataFrame(rows, columns=["source", "target", "gap", "stderr", "pairs"])
