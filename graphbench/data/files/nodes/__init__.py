"""Labels and attributes, and how they are joined to a graph."""
