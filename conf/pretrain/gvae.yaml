_target_: graphbench.objectives.gvae.GVAE
variational: true  # false is the plain auto-encoder, GAE
project: true      # false decodes the encoder's output as it is
sample: 512        # nodes whose pairs are scored a step
