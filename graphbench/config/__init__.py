"""Composing, checking and instantiating settings."""
