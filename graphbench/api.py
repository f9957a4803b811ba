"""The public Python interface."""

from graphbench.encoders import Encoder, Stack
from graphbench.errors import GraphbenchError
from graphbench.experiment.contracts import check_encoder, check_objective
from graphbench.graph import Graph
from graphbench.objectives import Batch, Objective

__all__ = [
    "Batch",
    "Encoder",
    "Graph",
    "GraphbenchError",
    "Objective",
    "Stack",
    "check_encoder",
    "check_objective",
]
