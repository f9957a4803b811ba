batch_size: 2048
