mlp_layers: 2
double_norm: false
edge_attributes: [bond.double, bond.triple, bond.aromatic, bond.other, conjugated, ring]
