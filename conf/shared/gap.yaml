hops: 2
fanout: 10
order: shuffled    # of the nodes within a hop; or degree
signed: false      # true takes the largest signed eigenvalue, as the paper's equation does
stderr: 0.01       # pairs are sampled until the standard error is this small
exhaustive: false  # true takes every pair of nodes
