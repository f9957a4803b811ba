"""The ways in which a table can hold a graph."""
