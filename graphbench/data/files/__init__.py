"""Readers for users' own graphs, labels and attributes."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from graphbench.data.files.dataset import Files, read_networks

__all__ = ["Files", "read_networks"]


def __getattr__(name: str) -> Any:
    """Imported late, so that a run which reads no such file does not load every reader."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from graphbench.data.files import dataset

    return getattr(dataset, name)
