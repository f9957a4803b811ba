_target_: graphbench.tasks.equivalence.Equivalence
