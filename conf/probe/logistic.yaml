_target_: graphbench.tasks.probes.logistic.Logistic
unit_length: false  # first scale each embedding to length 1
standardise: true
c: [0.01, 0.1, 1, 10, 100]  # chosen by cross-validation within the training items
folds: 3
