shots: null        # training labels a class; null is all
evaluate_on: test  # validation is for choosing settings without touching the test items
