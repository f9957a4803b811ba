"""What the mixer learns from: the views' opinions on a generated graph, and the true classes."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import torch
import yaml
from torch import Tensor

from graphbench.config.components import views_of
from graphbench.graph import Graph
from graphbench.graph.propagation import smooth
from graphbench.locations import CONF
from graphbench.randomness import Stream
from graphbench.tasks.kinds import Classes, Examples
from graphbench.transfer.blend.known import Known
from graphbench.transfer.blend.panel import Panel
from graphbench.transfer.blend.regression import AS_THEY_ARE
from graphbench.transfer.blend.scene import Scene
from graphbench.transfer.blend.view import Design, Opinion, View
from mixer.worlds import World

DRAWS, TESTED = 4, 96  # for each graph
SHOTS = {1: 0.3, 2: 0.1, 5: 0.25, 10: 0.1, 20: 0.17, 80: 0.08}  # labels a class, and how often
UNNAMED = "plug-in"


@dataclass(frozen=True)
class Lesson:
    names: list[str]
    carries_over: Tensor
    statistics: Tensor
    agreement: Tensor
    scores: Tensor  # [opinions, TESTED, classes]
    bias: Tensor
    truth: Tensor


@dataclass(frozen=True, kw_only=True)
class Vectors(View):
    """Stands for an encoder, or for a view of the user's."""

    carries_over = True

    z: Tensor = field(repr=False)
    seed: int

    def designs(self, scene: Scene) -> dict[str, Design]:
        return {"plain": Design([self.z]), "curved": Design([self.z], True, True)}


@dataclass(frozen=True, kw_only=True)
class Predictions(Vectors):
    """Stands for a labelled source."""

    def fit(self, scene: Scene, known: Known) -> Iterator[Opinion]:
        yield Opinion("predictions", Design([self.z]), AS_THEY_ARE, self.z[known.items])


def stand_ins(scene: Scene, truth: Tensor, rng: np.random.Generator) -> dict[str, View]:
    def hinted(width: int, strength: float) -> Tensor:
        """Noise, with a hint of each class."""
        noise = torch.randn(len(truth), width)
        noise = smooth(scene.graph, smooth(scene.graph, noise)) if rng.random() < 0.5 else noise
        hints = torch.eye(width) if width == count else torch.randn(count, width) / width**0.5
        return noise / noise.std() + strength * hints[truth]

    count, found = int(truth.max()) + 1, {}
    if rng.random() < 0.35:
        x = torch.cat([scene.attributes[:, :64] * (rng.random() < 0.5), scene.structure()], dim=1)
        z = smooth(scene.graph, (x - x.mean(0)) / (x.std(0) + 1e-6))
        z = (z @ torch.randn(x.shape[1], 32)).relu()
        z = z / z.std() + (rng.random() < 0.3) * hinted(32, rng.uniform(0, 3))
        found["encoder"] = Vectors(z=z, seed=0)
    if rng.random() < 0.25:
        found[UNNAMED] = Vectors(z=hinted(16, rng.uniform(0, 3) * (rng.random() < 0.3)), seed=1)
    if rng.random() < 0.25:
        z = hinted(count, rng.uniform(0, 2.5))
        z = z[:, torch.randperm(count)] if rng.random() < 0.3 else z  # its classes mean others
        found["source"] = Predictions(z=z - z.mean(0), seed=2)
    return found


def labelled(truth: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Equally many of each class, or each class's share of the same total."""
    shots, sizes = rng.choice(list(SHOTS), p=list(SHOTS.values())), np.bincount(truth)
    wanted = shots * (sizes / sizes.mean() if rng.random() < 0.2 + shots / 30 else 1)
    counts = np.minimum(np.round(wanted), sizes // 2).astype(int).clip(1)
    members = (rng.permutation(np.flatnonzero(truth == each)) for each in range(len(sizes)))
    return np.concatenate([each[:count] for each, count in zip(members, counts, strict=True)])


def lessons_of(seed: int) -> list[Lesson]:
    rng = np.random.default_rng(seed)
    graph, classes = World(rng).draw()
    if graph.has_attributes and rng.random() < 0.03:
        graph = Graph.from_edges([], [], graph.num_nodes, attributes=graph.attributes)
    truth, kind = torch.from_numpy(classes), Classes(tuple(map(str, range(classes.max() + 1))))
    if len(kind.names) < 2:
        return []
    scene, found = Scene.of(graph, "nodes"), []
    views = views_of(yaml.safe_load((CONF / "transfer/blend.yaml").read_bytes())["views"])
    with Stream(seed, "mixer"), torch.no_grad():
        views |= stand_ins(scene, truth, rng)
        for _ in range(DRAWS):
            items = labelled(classes, rng)
            test = torch.from_numpy(rng.choice(np.setdiff1d(graph.all_nodes, items), TESTED))
            known = Known.of(Examples(torch.from_numpy(items), truth[items]), kind, scene.order)
            panel = Panel.of(views, scene, known)
            carries = torch.tensor([views[name].carries_over for name, _ in panel.opinions])
            told = panel.evidence.statistics, panel.evidence.agreement
            scores = panel.scores(test).half()
            found.append(Lesson(panel.names, carries, *told, scores, known.bias, truth[test]))
    return found
