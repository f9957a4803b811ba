epochs: 30
