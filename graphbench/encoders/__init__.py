"""Encoders: one file a layer type, and one stack that all of them share."""

from graphbench.encoders.base import Encoder
from graphbench.encoders.stack import Stack

__all__ = ["Encoder", "Stack"]
