"""Carrying a source's classes to another graph, for zero-shot, self-train and `predict` alike."""
