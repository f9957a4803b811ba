_target_: graphbench.tasks.influence.Influence
k: 10              # seeds to pick
probability: null  # that an edge passes a cascade on; null is each graph's epidemic threshold
simulations: 200
validation: 0.2    # of the source's nodes
