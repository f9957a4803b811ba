"""Inputs from the nodes' ids, where those are names, as in a knowledge graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import torch
from torch import Tensor

from graphbench.errors import GraphbenchError
from graphbench.features.base import Feature
from graphbench.graph import Graph
from graphbench.ranges import Count


@dataclass(frozen=True, kw_only=True)
class Names(Feature):
    """Signed hashes of character 3- and 4-grams, or a sentence-transformers model's embedding."""

    width: Count
    model: str | None

    def __call__(self, graph: Graph) -> Tensor:
        if graph.ids is None:
            raise GraphbenchError(
                "features=names: a graph here has no node names. Use other features."
            )
        return _embed(self, tuple(graph.ids))

    def embed(self, names: Sequence[str]) -> Tensor:
        texts = [name.strip("<>").replace("_", " ") for name in names]
        if self.model is not None:
            model = _sentence_model(self.model, self.width)
            return torch.from_numpy(model.encode(texts, normalize_embeddings=True))
        from sklearn.feature_extraction.text import HashingVectorizer

        hasher = HashingVectorizer(
            analyzer="char", ngram_range=(3, 4), n_features=self.width, dtype="float32"
        )
        return torch.from_numpy(hasher.transform(f" {text} " for text in texts).toarray())


@lru_cache(maxsize=2)
def _embed(feature: Names, names: tuple[str, ...]) -> Tensor:
    """Each seed hides other edges and so has its own graph, but the names stay the same."""
    return feature.embed(names)


@cache
def _sentence_model(name: str, width: int) -> Any:
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError as error:
        raise GraphbenchError(
            'features.names.model needs the extra: pip install ".[names]" in the checkout.'
        ) from error
    try:
        return SentenceTransformer(name, truncate_dim=width)
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise GraphbenchError(f"features.names.model: cannot load {name} ({cause})") from error
