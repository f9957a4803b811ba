title: The embeddings of recipe=best with a probe (transfer=direct), and their ablation, over 100 paired 80/20 splits (accuracy, %)
source: the best verified figures, each from a model trained on that target under its own protocol (Graphormer-GD, arXiv 2301.09505; GCC, arXiv 2006.09963).
minutes: 3
verdict: Pre-training adds a point at most
finding: >
  This is our own recipe, not a paper's table. With a probe, its vectors beat default EGI by about
  four points on Europe and six on USA, and not on Brazil. The published figures have other
  protocols, so that comparison is loose. [The blend](blend.md#against-tuned-models) has the
  recipe's default results.
common: [data=airport, seeds=5, transfer=direct]
quick: [seeds=2, task.splits=4]
budgets: {default: five seeds of 20 splits each.}
columns:
  Europe: {target: europe}
  USA: {target: usa}
  Brazil: {target: brazil}
rows:
  recipe=best: [recipe=best]
  with an untrained encoder: [recipe=best, pretrain=none]
  with its features alone: [recipe=best, pretrain=none, encoder=identity]
  with EGI as the objective: [recipe=best, pretrain=egi]
  with Europe as the source: [recipe=best, data.source=europe]
  with one-hot degree inputs: [recipe=best, features=degree]
  with the last layer only: [recipe=best, encoder.output=last]
  with the linear probe: [recipe=best, probe=linear]
  default EGI: []
paper:
  recipe=best: {Europe: 59.2, USA: 68.3, Brazil: 77.7}
