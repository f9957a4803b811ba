"""The Graph type, the kernels that aggregate over it, and sampling."""

from graphbench.graph.adjacency import Adjacency
from graphbench.graph.graph import Graph
from graphbench.graph.rows import Rows, SparseRows, dense
from graphbench.graph.sampled import SampledGraph

__all__ = ["Adjacency", "Graph", "Rows", "SampledGraph", "SparseRows", "dense"]
