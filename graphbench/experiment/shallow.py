"""The control without a GNN: ridge regression on smoothed attributes and the structural profile.

It reads the target alone, whatever the run's features are, and learns from the probe's labels.
"""

import numpy as np
import torch
from torch import Tensor

from graphbench.features.components import attribute_components, standardised
from graphbench.features.flows import Flows
from graphbench.features.structure import Profile
from graphbench.graph import Graph
from graphbench.graph.propagation import neighbours, smooth
from graphbench.tasks import Problem
from graphbench.tasks.labelled import Labelled
from graphbench.tasks.measurement import Scores
from graphbench.tasks.probes.ridge import Ridge

ROLE = "shallow"
COMPONENTS = 128
NARROW = 32  # so few columns also get their neighbours' mean, at little cost
# The weights of a node's own columns, of the smoothed ones, and of its structure.
VIEWS = ((0.4, 1.0, 0.2), (1.0, 0.0, 0.3))
MOST_PATHS = 2e7  # of two edges; with more, the whole profile would cost too much of a run


def shallow_scores(problem: Problem) -> dict[str, Scores]:
    """By role. Empty unless it is nodes that are labelled."""
    if (found := shallow_rows(problem)) is None:
        return {}
    assert isinstance(problem, Labelled)
    return {ROLE: problem.score_rows(*found)}


def shallow_rows(problem: Problem) -> tuple[Tensor, Ridge] | None:
    """A row a node, and what to fit on them. They are cached on the graph."""
    if not isinstance(problem, Labelled) or problem.level != "nodes":
        return None
    # Where whole graphs are held out, the label is the profile's own clustering coefficient.
    graph, profile = problem.graph, problem.batch_size is None
    return graph.cached((ROLE, profile), lambda: _rows(graph, profile))


def _rows(graph: Graph, profile: bool) -> tuple[Tensor, Ridge]:
    structure = _structure(graph, profile)
    own = torch.from_numpy(attribute_components(graph, COMPONENTS))
    if not own.shape[1]:
        own, structure = structure, structure[:, :0]
    smoothed = smooth(graph, smooth(graph, own))
    if own.shape[1] <= NARROW:
        smoothed = torch.cat([_unit(smoothed), _unit(neighbours(graph, own, "mean"))], dim=1)
    blocks = list(map(_unit, (own, smoothed, structure)))
    widths = [block.shape[1] for block in blocks]
    views = [np.repeat(view, widths) / np.linalg.norm(view) for view in VIEWS]
    return torch.cat(blocks, dim=1), Ridge(views)


def _structure(graph: Graph, profile: bool) -> Tensor:
    degree = graph.degree.double()[:, None]
    if profile and degree.square().sum() <= MOST_PATHS:
        columns = Profile()(graph)
    else:
        columns = torch.cat([degree, neighbours(graph, degree, "mean")], dim=1).log1p()
    return torch.from_numpy(np.hstack([standardised(columns), standardised(Flows()(graph))]))


def _unit(block: Tensor) -> Tensor:
    """Centred, with rows whose mean square length is 1."""
    block = block - block.mean(0)
    size = block.square().sum(1).mean().sqrt()
    return block / size if size > 0 else block
