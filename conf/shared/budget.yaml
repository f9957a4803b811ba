shots: null        # training labels a class; null is all
evaluate_on: test  # or validation, whose items are the test items of other splits
