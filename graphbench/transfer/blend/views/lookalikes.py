"""Kernel regression on all of a node's words, and on its exact neighbours.

Principal components lose the rare words and neighbours that make two nodes near twins.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from graphbench.features.components import matrix_of, tf_idf
from graphbench.transfer.blend.known import Known
from graphbench.transfer.blend.regression import AS_THEY_ARE
from graphbench.transfer.blend.scene import Scene
from graphbench.transfer.blend.view import Design, Opinion, View

MOST_ITEMS, MOST_FITTED = 100_000, 4000
PENALTIES, USUAL_PENALTY = (0.03, 0.3, 3.0), 0.5
MOST_TO_CHOOSE = 1500  # with more labels, trying each penalty costs more than it gains
BLOCK = 2000

Kernel = Callable[[Tensor], Tensor]  # of a cosine


@dataclass(frozen=True, kw_only=True)
class Lookalikes(View):
    def fit(self, scene: Scene, known: Known) -> Iterator[Opinion]:
        if scene.level != "nodes" or scene.graph.num_nodes > MOST_ITEMS:
            return
        for name, (rows, kernel) in scene.cached("lookalikes", lambda: _rows(scene)).items():
            scores, held_out = kernel_ridge(rows, kernel, known)
            yield Opinion(name, Design([scores]), AS_THEY_ARE, held_out)


def _rows(scene: Scene) -> dict[str, tuple[Any, Kernel]]:
    found: dict[str, tuple[Any, Kernel]] = {}
    if (rarity := scene.reading.rarity) is not None:
        words = matrix_of(scene.reading.columns, scene.graph)
        found["words"] = tf_idf(words, np.ones(len(rarity))), lambda c: 1.5 * (c - 1).exp()
    if scene.has_edges:
        links = scene.graph.adjacency.to_scipy().astype(np.float32)
        found["neighbours"] = tf_idf(links), lambda c: (c + c.square().square().square()) / 2
    return found


def kernel_ridge(rows: Any, kernel: Kernel, known: Known) -> tuple[Tensor, Tensor]:
    """Every node's scores, and the taught ones' exact leave-one-out scores."""
    items, targets = known.items[:MOST_FITTED], known.targets[:MOST_FITTED]
    fitted = rows[items.numpy()].T.tocsr()

    def likeness(nodes: Tensor) -> Tensor:
        return kernel(torch.from_numpy((rows[nodes.numpy()] @ fitted).toarray()).float())

    gram, fits = likeness(items), []
    chooses = known.can_choose and len(items) <= MOST_TO_CHOOSE
    for penalty in PENALTIES if chooses else (USUAL_PENALTY,):
        inverse = torch.cholesky_inverse(
            torch.linalg.cholesky(gram + penalty * torch.eye(len(gram)))
        )
        dual = inverse @ targets
        fits.append((dual, dual / inverse.diagonal()[:, None]))
    dual, missed = min(fits, key=lambda fit: float(fit[1].square().sum()))
    scores = torch.cat([likeness(some) @ dual for some in torch.arange(rows.shape[0]).split(BLOCK)])
    held_out = scores[known.items[known.taught]]
    held_out[:MOST_FITTED] = targets - missed
    return scores, held_out
