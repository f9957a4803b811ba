"""Quick checks that an objective or an encoder keeps the rules that the runner relies on."""

import io
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from graphbench.config.components import ModelSettings
from graphbench.data.generators import barabasi_albert
from graphbench.encoders import Encoder
from graphbench.encoders.gcn import GCNLayer
from graphbench.errors import GraphbenchError
from graphbench.graph import Graph
from graphbench.objectives import Batch, Objective
from graphbench.objectives.supervised import Supervised
from graphbench.randomness import Stream
from graphbench.transfer import pretrain

IN_WIDTH = 6
HUB_LEAVES = 1000
TORCH = Path(torch.__file__).parent
TOLERANCE = 1e-3  # relative to the largest value


class Findings:
    def __init__(self, subject: str) -> None:
        self.subject = subject
        self.problems: list[str] = []

    @contextmanager
    def trying(self, case: str) -> Iterator[None]:
        try:
            with Stream(0, case):
                yield
        except GraphbenchError:
            raise
        except Exception as error:  # whatever a plug-in raises is a finding
            where = traceback.extract_tb(error.__traceback__)
            own = [frame for frame in where if not Path(frame.filename).is_relative_to(TORCH)][-1]
            cause = f"{type(error).__name__}: {error}".partition("\n")[0]
            self.problems.append(f"fails {case} ({Path(own.filename).name}:{own.lineno}: {cause})")

    def require(self, holds: object, problem: str) -> None:
        if not holds:
            self.problems.append(problem)

    def conclude(self) -> None:
        if self.problems:
            raise GraphbenchError(self.subject + "".join(f"\n  - {each}" for each in self.problems))


def _case(graph: Graph) -> tuple[Graph, Tensor]:
    with Stream(0, graph.digest):
        return graph, torch.rand(graph.num_nodes, IN_WIDTH)


def _usual(seed: int = 0) -> tuple[Graph, Tensor]:
    return _case(barabasi_albert(24, 3, seed))


def _awkward() -> dict[str, tuple[Graph, Tensor]]:
    hub = Graph.from_edges([0] * HUB_LEAVES, list(range(1, HUB_LEAVES + 1)), HUB_LEAVES + 1)
    return {
        "on a graph of another size": _case(barabasi_albert(37, 2, 0)),
        "on isolated nodes": _case(Graph.from_edges([0], [1], 4)),
        "on a collection of graphs": _case(Graph.union([barabasi_albert(n, 1, 0) for n in (5, 8)])),
        f"on a hub of {HUB_LEAVES} leaves": _case(hub),
    }


def _close(one: Tensor, other: Tensor) -> bool:
    return one.shape == other.shape and bool(
        (one - other).abs().max() <= TOLERANCE * one.abs().max()
    )


def _has_gradient(loss: Tensor, module: nn.Module) -> bool:
    weights = [each for each in module.parameters() if each.requires_grad]
    if not weights or not loss.requires_grad:
        return False
    found = [g for g in torch.autograd.grad(loss, weights, allow_unused=True) if g is not None]
    return any(g.any() for g in found) and all(g.isfinite().all() for g in found)


def _restored(fresh: nn.Module, used: nn.Module) -> Any:
    """`fresh` with the state of `used`, by the same road as a checkpoint."""
    buffer = io.BytesIO()
    torch.save(used.state_dict(), buffer)
    fresh.load_state_dict(torch.load(io.BytesIO(buffer.getvalue()), weights_only=True))
    return fresh


def check_encoder(make: Callable[..., Encoder], **settings: Any) -> None:
    """Raises GraphbenchError with all that is wrong with `make(in_width, **settings)`."""
    findings = Findings("the encoder")

    def fresh() -> Encoder:
        with Stream(0, "weights"):
            encoder = make(IN_WIDTH, **settings)
            encoder.fit(*_usual())
            return encoder

    def embed(encoder: Encoder, graph: Graph, x: Tensor) -> Tensor:
        encoder.calibrate(graph, x)
        return encoder.nodes(graph, x).detach()

    graph, x = _usual()
    with findings.trying("on an ordinary graph"):
        encoder = fresh()
        z = embed(encoder, graph, x)
        shape = (graph.num_nodes, encoder.width)
        findings.require(
            z.shape == shape, f"returns {tuple(z.shape)}, not (nodes, width) = {shape}"
        )
        findings.require(z.isfinite().all(), "returns values that are not finite")
        findings.require(torch.equal(z, embed(encoder, graph, x)), "is random in evaluation mode")
        if encoder.trainable:
            loss = (encoder.train().nodes(graph, x) * torch.randn_like(z)).sum()
            findings.require(_has_gradient(loss, encoder), "gives its weights no finite gradient")
    findings.conclude()

    with findings.trying("on a second graph of the same size"):
        used = embed(encoder, *_usual(seed=1))
        findings.require(
            _close(used, embed(_restored(fresh(), encoder), *_usual(seed=1))),
            "has state tied to one graph: keep derived structure in graph.cached(...) instead",
        )
    with findings.trying("on renumbered nodes"):
        new_number = torch.randperm(graph.num_nodes)
        first, second = new_number[graph.edges]
        moved = embed(
            fresh(), Graph.from_edges(first, second, graph.num_nodes), x[new_number.argsort()]
        )
        findings.require(
            _close(z, moved[new_number]),
            "is not equivariant: renumbering the nodes changes their embeddings",
        )
    lone = {"on a batch of one node": _case(Graph.from_edges([], [], 1))}
    for case, (graph, x) in (_awkward() | lone).items():
        with findings.trying(case):
            encoder = fresh()
            outputs = [
                encoder.train().nodes(graph, x),
                embed(encoder, graph, x),
                encoder.graphs(graph, x),
            ]
            findings.require(
                all(each.isfinite().all() for each in outputs), f"is not finite {case}"
            )
    findings.conclude()


def check_objective(
    make: Callable[..., Objective], encoder: Encoder | None = None, **settings: Any
) -> None:
    """Raises GraphbenchError with all that is wrong with `make(encoder, **settings)`.

    The encoder must take inputs of width 6; the default is a small GCN.
    """
    findings = Findings("the objective")
    with Stream(0, "weights"):
        encoder = (encoder or _SmallGCN()).train()

    def fresh() -> Objective:
        with Stream(0, "weights"):
            objective = make(encoder, **settings)
            objective.fit(*_usual())
            return objective

    def loss_of(
        objective: Objective, graph: Graph, x: Tensor, nodes: Tensor | None = None
    ) -> Tensor:
        with Stream(0, "sampling"):
            return objective.loss(
                encoder, Batch(graph, x, graph.all_nodes if nodes is None else nodes)
            )

    with findings.trying("on an ordinary graph"):
        objective = fresh()
        loss = loss_of(objective, *_usual())
        findings.require(
            loss.dim() == 0, f"returns a loss of shape {tuple(loss.shape)}, not one number"
        )
        findings.require(loss.isfinite().all(), "has a loss that is not finite")
        findings.require(
            _has_gradient(loss.sum(), encoder), "gives no finite gradient to the encoder"
        )
        findings.require(
            not set(objective.parameters()) & set(encoder.parameters()),
            "keeps the encoder, which would then move twice a step: use the one that loss() gets",
        )
    findings.conclude()

    with findings.trying("on a second graph of the same size"):
        copy = _restored(fresh(), objective)
        findings.require(
            _close(loss_of(objective, *_usual(seed=1)), loss_of(copy, *_usual(seed=1))),
            "has state tied to one graph, or draws random numbers from outside torch",
        )
    cases: dict[str, tuple[Any, ...]] = dict(_awkward())
    cases["on a batch of one node"] = (*cases["on isolated nodes"], torch.tensor([3]))
    for case, arguments in cases.items():
        with findings.trying(case):
            loss = loss_of(fresh(), *arguments)
            findings.require(loss.isfinite(), f"has a loss that is not finite {case}")
            loss.backward()
    findings.conclude()


def check_model(model_settings: ModelSettings) -> None:
    """Both checks, on an encoder and an objective as the config describes them."""
    built = model_settings.model(IN_WIDTH, seed=0)
    encoder = built.encoder
    if encoder.needs:  # then the objective has no loss, but completes the encoder

        def completed(in_width: int) -> Encoder:
            model = model_settings.model(in_width, seed=0)
            pretrain(model, *_usual(), schedule=None, seed=0)
            return model.deployed()

        check_encoder(completed)
        return
    check_encoder(model_settings.make_encoder)
    # The supervised loss is a task's, and needs labels.
    if built.objective is not None and not isinstance(built.objective, Supervised):
        check_objective(model_settings.make_objective, encoder)


class _SmallGCN(Encoder):
    hops = 2

    def __init__(self) -> None:
        super().__init__(IN_WIDTH, 8)
        self.first, self.second = GCNLayer(IN_WIDTH, 8), GCNLayer(8, 8)

    def forward(self, graph: Graph, x: Tensor) -> Tensor:
        return self.second(graph, self.first(graph, x).tanh()).tanh()
