title: 'Molecules: GIN from scratch, and fine-tuned after pre-training on hiv (%)'
source: none. The objectives are those of Hu et al., ICLR 2020, whose splits and corpus differ.
minutes: 8
notes:
  - The scaffold split is ours, and is the same for every seed. The epoch is chosen on validation.
  - Pre-training is about two passes over hiv's molecules, without their labels.
common: [transfer=post-finetune, seeds=3, transfer.epochs=20]
quick: [seeds=1, transfer.epochs=3, pretrain.epochs=3]
columns:
  from scratch: [pretrain=none]
  MaskGNN: [pretrain=maskgnn, data.source=hiv, pretrain.epochs=60]
  # As in the paper, the context runs from the encoder's last hop to two hops beyond it.
  ContextPred: [pretrain=contextpred, data.source=hiv, pretrain.epochs=60, pretrain.batch_size=null,
    pretrain.inner=2, pretrain.anchor_radius=3, pretrain.outer=5]
rows:
  hiv (AUROC):
    overrides: [data=hiv, transfer.epochs=12]
    metric: auroc
    skip: [MaskGNN, ContextPred]
    quick: false
  bbbp (AUROC):
    overrides: [data=bbbp]
    metric: auroc
  tox21 (AUROC):
    overrides: [data=tox21]
    metric: auroc
    quick: false
  esol (R²):
    overrides: [data=esol]
    metric: r2
