_target_: graphbench.objectives.structural.Structural
rate: 0.2    # of the edges, removed for the link task
pairs: 1024  # the most that a task scores a step
