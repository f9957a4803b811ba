"""The `graphbench` command."""
