_target_: graphbench.tasks.relation.RelationPrediction
shots: 20             # training pairs a relation
validation_pairs: 10  # more a relation, to choose the epoch
test_pairs: 200       # at most, a relation
candidates: 49        # false tails that each true one is ranked among
negatives: 10         # random tails for each training pair
evaluate_on: test     # or validation
