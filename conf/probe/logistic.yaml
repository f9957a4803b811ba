_target_: graphbench.tasks.probes.logistic.Logistic
standardise: true
c: [0.01, 0.1, 1, 10, 100]  # chosen by cross-validation within the training items
folds: 3
