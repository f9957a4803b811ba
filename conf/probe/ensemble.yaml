# The mean of the class probabilities of extra trees and of logistic regression.
_target_: graphbench.tasks.probes.trees.Ensemble
standardise: true
trees: 100
leaf_size: 1
c: [0.03, 0.3]  # chosen by cross-validation within the training items
folds: 3
