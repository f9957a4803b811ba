leaf_size: 3
c: [0.1]
ridge: false
