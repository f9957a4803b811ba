"""One reader a graph format. Each imports its library only when a file needs it."""
