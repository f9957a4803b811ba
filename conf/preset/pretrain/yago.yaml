max_batches: 1
