"""graphbench's own training code beside the peers', with the same initial weights and epochs."""

import warnings
from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import count
from statistics import geometric_mean

import numpy as np
import torch
import torch.nn.functional as F
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from torch import Tensor, nn

from benchmarks import peer_models as peer
from benchmarks.graphs import communities
from benchmarks.measure import Measured, cpu_timed, forked, interleaved
from benchmarks.peer_graphs import GraphCase
from graphbench.config.compose import Composer
from graphbench.data import Network
from graphbench.data.named import read_named
from graphbench.experiment.job import Job
from graphbench.graph import Rows, dense
from graphbench.randomness import Stream
from graphbench.report.table import Table
from graphbench.training import Schedule, train
from graphbench.training.allocator import keep_freed_memory
from graphbench.training.loop import Group
from graphbench.training.parallel import cores
from graphbench.transfer import pretrain
from graphbench.transfer.pretraining import Model

Run = Callable[[int], tuple[float, float]]  # given a seed, it returns the seconds and the score
PEERS = {"PyG": peer.Geometric, "DGL": peer.DeepGraph}


@cache
def network(name: str) -> Network:
    return communities(100_000, 1_000_000) if name == "100k" else read_named(name)


def public_split(name: str) -> tuple[Tensor, ...]:
    data = network(name)
    return data.public_split or data.node_splits[0]


def job(*overrides: str) -> Job:
    return Job.of(Composer().settings(overrides))


@dataclass(frozen=True)
class NodeCase:
    method: str  # dgi, gvae, or the layer of a supervised network
    data: str
    widths: list[int]
    epochs: int
    lr: float = 0.01
    dropout: float = 0
    direction: str = "none"

    @property
    def supervised(self) -> bool:
        return self.method not in ("dgi", "gvae")

    @property
    def activation(self) -> str:
        return {"dgi": "prelu", "gat": "elu"}.get(self.method, "relu")

    def job(self) -> Job:
        settings = {
            "width": self.widths[0],
            "last_width": self.widths[-1],
            "depth": len(self.widths),
            "activation": self.activation,
            "plain_last": self.method != "dgi",
            "dropout": self.dropout,
            "direction": self.direction,
            **(
                {"heads": 8, "last_heads": 1, "attention_dropout": self.dropout}
                if self.method == "gat"
                else {}
            ),
        }
        choice = (
            [f"encoder={self.method}", "pretrain=none"]
            if self.supervised
            else [f"pretrain={self.method}", "pretrain.sampling=never"]
        )
        extra = ["pretrain.project=false"] if self.method == "gvae" else []
        if self.data != "cora" or self.method == "gvae":
            extra.append("features.attributes.scaling=none")
        return job(
            "data=cora",
            *choice,
            *extra,
            *(f"encoder.{key}={value}" for key, value in settings.items()),
        )

    def score(self, z: Tensor) -> float:
        labels, (known, _, test) = network(self.data).labels.values, public_split(self.data)
        if self.supervised:
            return float((z[test].argmax(1) == labels[test]).float().mean())
        probe = make_pipeline(StandardScaler(), LogisticRegression(C=0.01, max_iter=500))
        return probe.fit(z[known].detach(), labels[known]).score(z[test].detach(), labels[test])

    @property
    def schedule(self) -> Schedule:
        return Schedule(epochs=self.epochs, lr=self.lr, weight_decay=5e-4 * self.supervised)

    def start(self, seed: int) -> tuple[Job, Rows, Model]:
        made = self.job()
        x = made.model_settings.inputs()(network(self.data).graph)
        return made, x, made.model_settings.model(x.shape[1], seed)

    def ours(self, seed: int) -> tuple[float, float]:
        (made, x, model), data = self.start(seed), network(self.data)
        if self.supervised:
            trial = made.task.pose(data, 0).trials(made.model_settings.inputs())[0]
            trial.sampling = "never"
            losses = lambda _: trial.losses(model.encoder, nn.Identity())  # noqa: E731
            work = partial(train, [Group(model.encoder)], losses, self.schedule, name="transfer")
        else:
            work = partial(pretrain, model, data.graph, x, self.schedule, seed)
        return cpu_timed(work)[0], self.score(model.encoder.nodes(data.graph, x))

    def theirs(self, name: str, sparse: bool, seed: int) -> tuple[float, float]:
        (_, x, model), data = self.start(seed), network(self.data)
        encoder, x = PEERS[name](data.graph, model.encoder), dense(x)
        known = public_split(self.data)[0]
        head = nn.Identity()
        if self.method == "dgi":
            head = peer.linear(model.objective.scorer.bilinear)
        elif self.method == "gvae":
            head = model.objective.rho
        rows, x = (sparse_rows(x), x.to_sparse_csr()) if sparse else (partial(x.index_select, 0), x)

        def losses() -> Iterator[Tensor]:
            if self.method == "dgi":
                yield peer.dgi_loss(encoder, head, x, lambda: rows(torch.randperm(len(x))))
            elif self.method == "gvae":
                yield peer.gvae_loss(encoder(x), head, data.graph.edges)
            else:
                yield F.cross_entropy(encoder(x)[known], data.labels.values[known])

        work = partial(peer.fit, nn.ModuleList([encoder, head]), losses, self.schedule)
        return cpu_timed(work)[0], self.score(encoder(x))

    @torch.no_grad()
    def check(self) -> tuple[float, None]:
        """That every side starts as the same function."""
        (_, x, model), graph = self.start(0), network(self.data).graph
        ours = model.encoder.eval().nodes(graph, x)
        for name in peer.NAMES:
            peer.require_alike(ours, PEERS[name](graph, model.encoder).eval()(dense(x)))
        return 0, None

    def rivals(self) -> dict[str, Run]:
        network(self.data)
        forked(self.check)
        return {"graphbench": self.ours} | {
            name: partial(self.theirs, name, self.prefers_sparse(name)) for name in peer.NAMES
        }

    def prefers_sparse(self, name: str) -> bool:
        """Whether the peer takes sparse inputs here and is faster with them."""
        if self.data == "100k":
            return False
        short = replace(self, epochs=4)
        try:
            sparse, plain = (
                forked(partial(short.theirs, name, each, 0)).seconds for each in (True, False)
            )
        except (RuntimeError, NotImplementedError):
            return False
        return sparse < plain


def sparse_rows(x: Tensor) -> Callable[[Tensor], Tensor]:
    from scipy.sparse import csr_array

    matrix = csr_array(x.numpy())

    def pick(order: Tensor) -> Tensor:
        rows = matrix[order.numpy()]
        return torch.sparse_csr_tensor(rows.indptr, rows.indices, rows.data, rows.shape)

    return pick


def wl_rivals() -> dict[str, Run]:
    """The kernel matrix of NCI1, scored by an SVM. graphbench keeps its 4,096 commonest colours."""
    import grakel

    graph = read_named("nci1").graph
    members = [graph.select(index)[0] for index in torch.arange(graph.num_members)[:, None]]
    converted = [
        [
            dict(enumerate(row.tolist() for row in g.adjacency.senders.split(g.degree.tolist()))),
            dict(enumerate(g.attributes.argmax(1).tolist())),
        ]
        for g in members
    ]
    labels = read_named("nci1").graph_labels.values.numpy()

    def ours() -> np.ndarray:
        encoder = job("data=nci1", "experiment=wl").model_settings.model(37, 0).encoder
        encoder.fit(graph, graph.attributes)
        z = encoder.graphs(graph, graph.attributes).numpy()
        return z @ z.T

    def scored(kernel: Callable[[], np.ndarray], seed: int) -> tuple[float, float]:
        seconds, matrix = cpu_timed(kernel)
        svm = SVC(C=10, kernel="precomputed").fit(matrix[::2, ::2], labels[::2])
        return seconds, svm.score(matrix[1::2, ::2], labels[1::2])

    theirs = grakel.WeisfeilerLehman(n_iter=3, normalize=True)
    return {
        "graphbench": partial(scored, ours),
        "GraKeL": partial(scored, lambda: theirs.fit_transform(converted)),
    }


CASES: dict[str, Callable[[], dict[str, Run]]] = {
    "DGI, Cora": NodeCase("dgi", "cora", [512], 60, lr=0.001).rivals,
    "GVAE, Cora": NodeCase("gvae", "cora", [32, 16], 200).rivals,
    "GCN, Cora": NodeCase("gcn", "cora", [16, 7], 200, dropout=0.5).rivals,
    "GAT, Cora": NodeCase("gat", "cora", [64, 7], 150, dropout=0.6).rivals,
    "SAGE, Cora": NodeCase("sage", "cora", [16, 7], 100, dropout=0.5).rivals,
    "DGI, 100k": NodeCase("dgi", "100k", [64], 20).rivals,
    "GVAE, 100k": NodeCase("gvae", "100k", [32, 16], 40).rivals,
    "GCN, 100k": NodeCase("gcn", "100k", [64, 8], 10, dropout=0.5).rivals,
    "GAT, 100k": NodeCase("gat", "100k", [64, 8], 15, dropout=0.1).rivals,
    "SAGE, 100k": NodeCase("sage", "100k", [64, 8], 30, dropout=0.5).rivals,
    "Directed SAGE, Chameleon": NodeCase(
        "sage", "chameleon-directed", [64, 5], 60, direction="both"
    ).rivals,
    "GIN, NCI1": GraphCase("data=nci1 transfer.epochs=15").rivals,
    "GIN, REDDIT-BINARY": GraphCase(
        "data=reddit-binary features=constant encoder.pooling=mean transfer.epochs=5"
    ).rivals,
    "GINE, BBBP": GraphCase("data=bbbp task.first_folds=2").rivals,
    "GINE, ESOL (regression)": GraphCase("data=esol task.first_folds=3").rivals,
    "WL, NCI1": wl_rivals,
}


def with_the_next_seed(work: Run, seeds: Iterator[int]) -> Measured:
    with Stream(seed := next(seeds)):
        return forked(partial(work, seed))


def run(arguments: Namespace) -> Iterator[Table]:
    warnings.simplefilter("ignore")  # the peers' notices about sparse tensors
    keep_freed_memory()  # for the peers too
    rows, ratios = [], []

    def cell(found: Measured | None) -> str:
        return (
            "-"
            if found is None
            else f"{found.seconds:.2f} s, {found.megabytes:.0f} MB, {100 * found.result:.1f}"
        )

    with cores(workers=1, threads=1), Stream(0):
        torch.optim.Adam([torch.zeros(1)])  # so that no case pays for importing torch's compiler
        for name in (each for each in CASES if arguments.only in each):
            found = interleaved(
                {
                    who: partial(with_the_next_seed, work, count())
                    for who, work in CASES[name]().items()
                },
                arguments.rounds,
            )
            ours = found.pop("graphbench")
            ratios.append(min(each.seconds for each in found.values()) / ours.seconds)
            first = found.get("PyG") or found.get("GraKeL")
            rows.append(
                [name, f"{ratios[-1]:.2f}x", cell(ours), cell(first), cell(found.get("DGL"))]
            )
    if rows:
        header = ["case", "over the faster peer", "graphbench", "PyG or GraKeL", "DGL"]
        notes = [f"Geometric mean {geometric_mean(ratios):.2f}x; lowest {min(ratios):.2f}x."]
        yield Table("Training time, added peak memory and score (%)", header, rows, notes=notes)
