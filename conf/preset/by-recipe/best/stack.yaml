output: all
