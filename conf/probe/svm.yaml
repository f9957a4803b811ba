_target_: graphbench.tasks.probes.svm.SVM
standardise: true
# Both are chosen by cross-validation within the training items.
kernels: [rbf]  # any of linear, rbf, poly, sigmoid
c: [0.1, 1, 10, 100, 1000]
folds: 3
