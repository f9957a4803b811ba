"""Whole cross-validations of GIN on sets of graphs: graphbench's fine-tuning beside the peers'."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import cycle
from statistics import fmean
from typing import Any

import torch
import torch_geometric.nn as pyg
from torch import Tensor, nn

from benchmarks import peer_models as peer
from benchmarks.measure import cpu_timed
from graphbench.config.compose import Composer
from graphbench.encoders.gin import GIN
from graphbench.experiment.job import Job
from graphbench.graph import dense
from graphbench.tasks import Problem
from graphbench.tasks.heads import Trained
from graphbench.tasks.items import Items
from graphbench.tasks.labelled_trial import LabelledTrial
from graphbench.tasks.member_batches import shuffles
from graphbench.tasks.trial import make_head
from graphbench.transfer.pretraining import Model


class GeometricGIN(nn.Module):
    """A copy of our encoder and head, on batches that were collated beforehand."""

    def __init__(self, ours: GIN, head: nn.Module) -> None:
        super().__init__()
        self.layers, self.norms, self.edges = nn.ModuleList(), nn.ModuleList(), nn.ModuleList()
        for block in ours.blocks:
            layer, norm = block.layer, nn.BatchNorm1d(block.layer.first.weight.shape[1])
            mlp = nn.Sequential(peer.linear(layer.first), norm, nn.ReLU(), peer.linear(*layer.rest))
            weights = deepcopy(mlp.state_dict())  # which PyG's constructor draws anew
            self.layers.append(self.layer(mlp, with_edges=layer.edge is not None))
            mlp.load_state_dict(weights)
            self.norms.append(deepcopy(norm))
            self.edges.append(layer.edge and peer.linear(layer.edge))
        self.head, self.pooling, self.view = head, ours.pooling, ours.edges.view
        self.read_from = 0 if ours.output == "all" else 1

    def layer(self, mlp: nn.Module, with_edges: bool) -> nn.Module:
        return (pyg.GINEConv if with_edges else pyg.GINConv)(mlp)

    def collate(self, items: Items) -> tuple[Any, ...]:
        cut = items.cut_out()
        attributes = getattr(self.view(cut.graph, "all"), "edge_attributes", None)
        return dense(cut.x), attributes, cut.members, self.convert(cut.graph)

    def convert(self, graph: Any) -> Any:
        ends = torch.stack([graph.adjacency.senders, graph.adjacency.receivers])
        return ends, graph.member_of, graph.num_members

    def step(self, layer: nn.Module, batch: Any, *inputs: Tensor) -> Tensor:
        return layer(inputs[0], batch[0], *inputs[1:])

    def pool(self, batch: Any, h: Tensor) -> Tensor:
        return (pyg.global_add_pool if self.pooling == "sum" else pyg.global_mean_pool)(
            h, *batch[1:]
        )

    def forward(self, x: Tensor, attributes: Tensor | None, members: Tensor, batch: Any) -> Tensor:
        states = [x]
        for layer, norm, edge in zip(self.layers, self.norms, self.edges, strict=True):
            given = [edge(attributes)] if edge else []
            states.append(norm(self.step(layer, batch, states[-1], *given)).relu())
        return self.head(self.pool(batch, torch.cat(states[self.read_from :], 1)))[members]


class DeepGraphGIN(GeometricGIN):
    def layer(self, mlp: nn.Module, with_edges: bool) -> nn.Module:
        return (peer.dgl.nn.GINEConv if with_edges else peer.dgl.nn.GINConv)(mlp)

    def convert(self, graph: Any) -> Any:
        batch = peer.dgl_graph(graph.adjacency)
        batch.set_batch_num_nodes(graph.sizes)
        return batch

    def step(self, layer: nn.Module, batch: Any, *inputs: Tensor) -> Tensor:
        return layer(batch, *inputs)

    def pool(self, batch: Any, h: Tensor) -> Tensor:
        return peer.dgl.ops.segment_reduce(batch.batch_num_nodes(), h, self.pooling)


NETWORKS = {"PyG": GeometricGIN, "DGL": DeepGraphGIN}


@dataclass(frozen=True)
class GraphCase:
    """Every side validates each epoch and tests its best. Only ours is timed as it collates."""

    overrides: str

    @cached_property
    def job(self) -> Job:
        common = "experiment=gin transfer.head_dropout=0 transfer.normalise=false task.split=random"
        return Job.of(Composer().settings(f"{common} {self.overrides}".split()))

    @cached_property
    def problem(self) -> Problem:
        return self.job.pose(*self.job.dataset.targets(0), 0)

    @cached_property
    def trials(self) -> Any:
        return self.problem.trials(self.job.inputs)

    def model(self, seed: int) -> Model:
        return self.job.model_settings.model(self.trials[0].items.x.shape[1], seed)

    def ours(self, seed: int) -> tuple[float, float]:
        job, problem, model = self.job, self.problem, self.model(seed)
        seconds, scores = cpu_timed(
            lambda: problem.leading_scores(job.transfer.fit(model, problem, job.inputs, job.probe))
        )
        return seconds, fmean(each.value for each in scores)

    def network(self, name: str, seed: int) -> GeometricGIN:
        encoder = self.model(seed).encoder
        return NETWORKS[name](encoder, make_head(self.trials[0], encoder, self.job.probe, 0))

    def theirs(self, name: str, seed: int) -> tuple[float, float]:
        folds = [self.fold(self.network(name, seed), trial) for trial in self.trials]
        return sum(seconds for seconds, _ in folds), fmean(score for _, score in folds)

    def fold(self, network: GeometricGIN, trial: LabelledTrial) -> tuple[float, float]:
        split, schedule = trial.split, self.job.transfer
        epochs = cycle(
            [
                [(network.collate(each), trial.targets[each.numbers]) for each in groups]
                for groups in shuffles(trial.items.subset(split.train), trial.batch_size)
            ]
        )
        valid, test = (
            (network.collate(trial.items.subset(part)), trial.labels[part].numpy())
            for part in (split.valid, split.test)
        )
        scoring = trial.kind.scoring(Trained(nn.Identity(), trial.output))

        def losses() -> Iterator[Tensor]:
            steps = next(epochs)
            for index in torch.randperm(len(steps)).tolist():
                yield trial.kind.loss(network(*steps[index][0]), steps[index][1])

        @torch.no_grad()
        def score(batch: Any, truth: Any) -> float:
            return trial.metric(scoring(network.eval()(*batch)).numpy(), truth)

        def work() -> float:
            peer.fit(network, losses, schedule, partial(score, *valid))
            return score(*test)

        return cpu_timed(work)

    def first_outputs(self, name: str) -> tuple[Tensor, Tensor]:
        items, network = self.trials[0].items.subset(torch.arange(64)), self.network(name, 0)
        ours = network.head(items.cut_out().embed(self.model(0).encoder))
        return ours, network(*network.collate(items))

    def rivals(self) -> dict[str, Any]:
        for name in peer.NAMES:
            peer.require_alike(*self.first_outputs(name))
        return {"graphbench": self.ours} | {name: partial(self.theirs, name) for name in peer.NAMES}
