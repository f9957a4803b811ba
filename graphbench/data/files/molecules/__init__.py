"""Tables of SMILES, read through RDKit as sets of graphs."""
