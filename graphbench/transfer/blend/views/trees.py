"""Extra trees on the structure, the attributes and their means one and two hops away."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor
from torch.nn.functional import embedding_bag

from graphbench.randomness import draw_seed
from graphbench.ranges import Count
from graphbench.tasks.heads import Chain, Head
from graphbench.tasks.probes.trees import Forest
from graphbench.transfer.blend.known import Known
from graphbench.transfer.blend.scene import Scene
from graphbench.transfer.blend.view import Design, Opinion, View

COMPONENTS = 32
TREE_ROWS = 10_000  # the most that one tree is grown on
TREE_VALUES = 15_000  # leaves grow so that a tree holds about so many
MOST_TRIED = 24  # columns at each split of a tree of numbers
SHRINKAGES = (0, 5, 30, 200)
DOUBT = 0.3  # the usual shares are added with this weight, so that no logit is infinite


@dataclass(frozen=True)
class Logits(Head):
    """From the trees' shares to centred logits."""

    usual: Tensor
    exclusive: bool

    def __call__(self, z: Tensor) -> Tensor:
        logits = _lift(z, self.usual)
        return logits - (
            logits.mean(1, keepdim=True) if self.exclusive else _lift(1 - z, 1 - self.usual)
        )


@dataclass(frozen=True)
class Grown(Head):
    """A forest with scikit-learn's own trees, which find their leaves several times faster."""

    model: Any
    forest: Forest

    def __call__(self, z: Tensor) -> Tensor:
        x = z.float().numpy()
        leaves = np.stack([tree.tree_.apply(x) for tree in self.model], axis=1) + self.forest.roots
        return embedding_bag(torch.from_numpy(leaves), torch.from_numpy(self.forest.values))

    def state(self) -> dict[str, Any]:
        return self.forest.state()


def _lift(shares: Tensor, usual: Tensor) -> Tensor:
    return torch.where(usual > 0, (shares / usual + DOUBT).log(), 0)


@dataclass(frozen=True, kw_only=True)
class Trees(View):
    carries_over = True

    trees: Count

    def designs(self, scene: Scene) -> dict[str, Design]:
        most = COMPONENTS if scene.is_wide else None
        own = [scene.plain_attributes, scene.attributes[:, :most]]
        around = []
        if scene.has_edges:
            own.append(scene.structure())
            around = [scene.structure(1), *(scene.means(hops)[:, :most] for hops in (1, 2))]
        own, around = ([scene.of_items(b) for b in each if b.shape[1]] for each in (own, around))
        # With few labels, means that say nothing drown the few columns that say something.
        found = {"own": Design(own)} if own else {}
        return found | ({"with the neighbours'": Design([*own, *around])} if around else {})

    def fit(self, scene: Scene, known: Known) -> Iterator[Opinion]:
        for name, design in self.designs_of(scene).items():
            forest, held_out = self._grown(design.rows(known.items[known.taught]), known)
            if known.kind.name == "numbers":
                yield Opinion(name, design, forest, held_out)
            else:
                votes = Logits(known.usual, known.kind.name == "classes")
                yield Opinion(name, design, Chain([forest, votes]), votes(held_out))

    def _grown(self, rows: Tensor, known: Known) -> tuple[Head, Tensor]:
        """With each row's mean over the trees that were grown without it."""
        import sklearn
        from sklearn.ensemble import ExtraTreesClassifier, ExtraTreesRegressor

        count, kind = min(len(rows), TREE_ROWS), known.kind.name
        tried = min(1 / 3, MOST_TRIED / rows.shape[1]) if kind == "numbers" else "sqrt"
        model = (ExtraTreesClassifier if kind == "classes" else ExtraTreesRegressor)(
            self.trees,
            min_samples_leaf=max(count * known.width // TREE_VALUES, 1),
            max_features=tried,
            bootstrap=True,
            max_samples=count,
            random_state=draw_seed(),
            n_jobs=torch.get_num_threads(),
        )
        wanted = known.labels if kind == "classes" else known.columns.squeeze(1)
        x = rows.numpy()
        with sklearn.config_context(skip_parameter_validation=True), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The number of unique class")
            model.fit(x, wanted[known.taught].numpy())
        forest = Forest.of(model)
        values = np.zeros((len(forest.values), known.width), np.float32)
        values[:, model.classes_ if kind == "classes" else slice(None)] = forest.values
        sizes = np.concatenate([tree.tree_.weighted_n_node_samples for tree in model])
        leaves, truth = _unseen_leaves(model, forest, x), known.columns[known.taught].numpy()
        # The usual answer fills in for a row that every tree has seen.
        lacking, fits = (1 - leaves.sum(1))[:, None] * known.usual.numpy(), []
        for strength in SHRINKAGES if known.can_choose else SHRINKAGES[:1]:
            shrunk = shrunken(forest, values, sizes, strength)
            fits.append((shrunk, leaves @ shrunk + lacking))
        values, held_out = min(fits, key=lambda fit: np.square(fit[1] - truth).sum())
        return Grown(model, replace(forest, values=values)), torch.from_numpy(held_out).float()


def _unseen_leaves(model: Any, forest: Forest, x: np.ndarray) -> csr_array:
    """[rows, nodes]: it averages each row's leaves in the trees that were grown without it."""
    rows = [
        np.flatnonzero(np.bincount(s, minlength=len(x)) == 0) for s in model.estimators_samples_
    ]
    trees = zip(model, forest.roots, rows, strict=True)
    leaves = np.concatenate([root + tree.tree_.apply(x[own]) for tree, root, own in trees])
    owners = np.concatenate(rows)
    shares = 1 / np.bincount(owners)[owners]
    return csr_array((shares, (owners, leaves)), shape=(len(x), len(forest.values)))


def shrunken(forest: Forest, values: np.ndarray, sizes: np.ndarray, strength: float) -> np.ndarray:
    """Hierarchical shrinkage (Agarwal et al., 2022): a split of few rows moves the answer less."""
    shrunk, level = values.copy(), forest.roots
    while strength and len(parents := level[forest.children[level, 0] >= 0]):
        level, parents = forest.children[parents].ravel(), parents.repeat(2)
        kept = (sizes[parents] / (sizes[parents] + strength))[:, None]
        shrunk[level] = shrunk[parents] + kept * (values[level] - values[parents])
    return shrunk
