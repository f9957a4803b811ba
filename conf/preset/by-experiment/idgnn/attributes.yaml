scaling: none
