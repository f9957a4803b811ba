"""A run with its controls, the store, and checkpoints."""
