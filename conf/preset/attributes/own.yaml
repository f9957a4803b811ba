scaling: auto
