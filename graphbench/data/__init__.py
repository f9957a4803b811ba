"""Named data sets, generators, and readers for users' files."""

from graphbench.data.dataset import Dataset, NamedDataset
from graphbench.data.network import Labels, Network

__all__ = ["Dataset", "Labels", "NamedDataset", "Network"]
