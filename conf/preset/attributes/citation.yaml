scaling: rows
