"""Readers for users' own graphs, labels and attributes."""
