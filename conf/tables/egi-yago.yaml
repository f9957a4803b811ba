title: 'EGI, Table 3: 20-shot relation prediction on YAGO (%)'
source: Zhu et al., NeurIPS 2021, arXiv 2009.05204, Table 3. Its Structural and MVC ran out of memory.
minutes: 12
verdict: Does not reproduce, on substituted data
finding: >
  The paper's order does not reproduce on the substituted data. EGI gains a point of AUROC or less
  over training from scratch. GVAE and Structural gain four to seven points, and MVC and Structural
  run. The budget is reduced to two seeds, so differences of a few points are noise.
notes: ['Substituted data (YAGO3-37K) and our own protocol: compare the rows'' order, not the numbers.']
common: [data=yago, seeds=2]
quick: [pretrain.epochs=5, transfer.epochs=15, 'transfer.encoder_lr=[1.0]']
full: [seeds=10]
budgets:
  default: two seeds, so differences of a few points are noise.
  full: ten seeds. The paper releases no budget.
columns:
  post AUROC:
    overrides: [transfer=post-finetune]
    metric: auroc
  post MRR:
    overrides: [transfer=post-finetune]
    metric: mrr
  joint AUROC:
    overrides: [transfer=joint-finetune]
    metric: auroc
  joint MRR:
    overrides: [transfer=joint-finetune]
    metric: mrr
rows:
  no pre-training:
    overrides: [pretrain=none]
    skip: [joint AUROC, joint MRR]
  GVAE: [pretrain=gvae]
  DGI: [pretrain=dgi]
  MaskGNN: [pretrain=maskgnn]
  ContextPred: [pretrain=contextpred]
  GMI: [pretrain=gmi]
  Structural: [pretrain=structural]
  MVC: [pretrain=mvc]
  EGI: [pretrain=egi]
paper:
  no pre-training: {post AUROC: 68.7, post MRR: 59.6}
  GVAE: {post AUROC: 70.1, post MRR: 60.1, joint AUROC: 67.9, joint MRR: 56.8}
  DGI: {post AUROC: 68.9, post MRR: 58.6, joint AUROC: 68.8, joint MRR: 53.7}
  MaskGNN: {post AUROC: 71.3, post MRR: 63.1, joint AUROC: 71.2, joint MRR: 56.0}
  ContextPred: {post AUROC: 69.2, post MRR: 66.2, joint AUROC: 70.5, joint MRR: 57.5}
  GMI: {post AUROC: 72.8, post MRR: 62.5, joint AUROC: 72.1, joint MRR: 64.3}
  EGI: {post AUROC: 73.9, post MRR: 67.0, joint AUROC: 78.7, joint MRR: 72.9}
