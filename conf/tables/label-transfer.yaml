_target_: graphbench.experiment.tables.means.GridWithMeans
title: A source's labels on another graph, with recipe=label-transfer (accuracy; AUROC on Twitch, %)
source: our own method, so there are no published figures.
minutes: 3
notes:
  - With no target label, 99.9% of the labelled nodes are scored; otherwise 20%, in 5 splits (20 for airports).
  - The papers in several fields, at most 6% of a citation graph, keep the first.
  - The method was developed with these scores in view, so they are not those of unseen pairs.
common: [recipe=label-transfer, seeds=1, task.splits=5]
columns:
  zero-shot: [transfer=zero-shot, task.test=0.999, task.splits=1]
  self-train: [task.test=0.999, task.splits=1]
  1 a class, no source: [transfer.target_labels=true, task.shots=1, pretrain=none]
  1 a class: [transfer.target_labels=true, task.shots=1]
  80%, no source: [transfer.target_labels=true, pretrain=none]
  80%: [transfer.target_labels=true]
means:
  mean of citation: citation
  mean of airport: airport
  mean of twitch: twitch
rows:
  citation, acmv9 to citationv1:
    {overrides: [data=cross-citation, data.source=acmv9, data.target=citationv1], metric: accuracy}
  citation, acmv9 to dblpv7:
    {overrides: [data=cross-citation, data.source=acmv9, data.target=dblpv7], metric: accuracy, quick: false}
  citation, citationv1 to acmv9:
    {overrides: [data=cross-citation, data.source=citationv1, data.target=acmv9], metric: accuracy, quick: false}
  citation, citationv1 to dblpv7:
    {overrides: [data=cross-citation, data.source=citationv1, data.target=dblpv7], metric: accuracy, quick: false}
  citation, dblpv7 to acmv9:
    {overrides: [data=cross-citation, data.source=dblpv7, data.target=acmv9], metric: accuracy, quick: false}
  citation, dblpv7 to citationv1:
    {overrides: [data=cross-citation, data.source=dblpv7, data.target=citationv1], metric: accuracy, quick: false}
  airport, europe to usa:
    {overrides: [data=airport, data.source=europe, data.target=usa, task.splits=20], metric: accuracy}
  airport, europe to brazil:
    {overrides: [data=airport, data.source=europe, data.target=brazil, task.splits=20], metric: accuracy, quick: false}
  airport, usa to europe:
    {overrides: [data=airport, data.source=usa, data.target=europe, task.splits=20], metric: accuracy, quick: false}
  airport, usa to brazil:
    {overrides: [data=airport, data.source=usa, data.target=brazil, task.splits=20], metric: accuracy, quick: false}
  airport, brazil to europe:
    {overrides: [data=airport, data.source=brazil, data.target=europe, task.splits=20], metric: accuracy, quick: false}
  airport, brazil to usa:
    {overrides: [data=airport, data.source=brazil, data.target=usa, task.splits=20], metric: accuracy, quick: false}
  twitch, de to engb:  # its classes are so even that only task.balance has AUROC reported
    overrides: [data=twitch, data.target=twitch-engb, task.balance=true]
    metric: auroc
    quick: false
  twitch, de to es:
    {overrides: [data=twitch, data.target=twitch-es], metric: auroc, quick: false}
  twitch, de to fr:
    {overrides: [data=twitch, data.target=twitch-fr], metric: auroc, quick: false}
  twitch, de to ptbr:
    {overrides: [data=twitch, data.target=twitch-ptbr], metric: auroc, quick: false}
  twitch, de to ru:
    {overrides: [data=twitch, data.target=twitch-ru], metric: auroc, quick: false}
