depth: 4
output: all
