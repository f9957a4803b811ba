"""Readers for users' own graphs, labels and attributes."""

from graphbench.data.files.dataset import Files, read_networks

__all__ = ["Files", "read_networks"]
