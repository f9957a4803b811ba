width: 4096
