# Logistic regression on scaled inputs, run to convergence.
_target_: graphbench.tasks.probes.logistic.Converged
c: 1.0  # the inverse of the penalty; for numbers, cross-validation picks from c / 10,000 to 10 c
# Links, relations and influence train a linear head by gradient, on this schedule.
steps: 100
lr: 0.01
weight_decay: 0.0
