"""Transfer learning on graphs: pretrain, transfer, evaluate."""

import importlib.util
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from graphbench.api import *  # noqa: F403


def __getattr__(name: str) -> Any:
    """The public names are those of `graphbench.api`, imported late so that --help is quick."""
    if name.startswith("_") or importlib.util.find_spec(f"{__name__}.{name}"):
        raise AttributeError(f"module 'graphbench' has no attribute {name!r}")
    return getattr(importlib.import_module("graphbench.api"), name)
