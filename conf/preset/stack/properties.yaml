depth: 3
