"""Comparing nodes and graphs by structure alone."""
