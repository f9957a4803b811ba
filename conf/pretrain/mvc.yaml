_target_: graphbench.objectives.mvc.MVC
restart: 0.2  # of personalised PageRank
order: 6      # sparse products that apply it; at this restart each halves the error
