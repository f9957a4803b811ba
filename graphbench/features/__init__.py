"""Node inputs. Their settings travel with an encoder, so source and target get the same ones."""

from graphbench.features.base import Feature, Inputs

__all__ = ["Feature", "Inputs"]
