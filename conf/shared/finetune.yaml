defaults:
  - _self_
  - optional /preset/finetune@_here_: ${preset}

batch_norm: target  # whose statistics BatchNorm uses: target, or source, kept fixed
epochs: 200
patience: 50  # epochs without a better validation score
lr: 0.01
weight_decay: 0.0
lr_decay: none  # cosine; or halving, every 50 epochs
# The encoder's rate as multiples of lr. Each is tried, and validation picks one.
encoder_lr: [1.0, 0.1]
warm_up: 10  # epochs in which only the head learns
normalise: true     # scale the head's input to a root mean square of 1 at the start
head: probe         # linear or mlp, as the probe says; none reads the encoder's output as logits
head_dropout: 0.0
sampling: auto      # of neighbours, as pretrain.sampling
