splits: 2
