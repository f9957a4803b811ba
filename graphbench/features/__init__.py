"""Node inputs. Their settings travel with an encoder, so source and target get the same ones."""

from graphbench.features.base import Feature
from graphbench.features.columns import Columns
from graphbench.features.inputs import Inputs

__all__ = ["Columns", "Feature", "Inputs"]
