# Several views of the target, each fitted cheaply, and weighed by a pre-trained mixer and by
# held-out labels. The frozen encoder is one of them. transfer.views.NAME=null leaves one out.
_target_: graphbench.transfer.blend.mode.Blend
batch_norm: target  # whose statistics BatchNorm uses: target or source
weights: mixer      # or equal, or held-out for the held-out labels alone
validation: false   # also weigh the views on validation labels that may not be trained on
views:
  attributes:
    _target_: graphbench.transfer.blend.views.attributes.OwnAttributes
  smoothed:
    _target_: graphbench.transfer.blend.views.attributes.SmoothedAttributes
  structure:
    _target_: graphbench.transfer.blend.views.structure.Structure
  trees:
    _target_: graphbench.transfer.blend.views.trees.Trees
    trees: 100
  communities:
    _target_: graphbench.transfer.blend.views.communities.Communities
  lookalikes:
    _target_: graphbench.transfer.blend.views.lookalikes.Lookalikes
  labels:
    _target_: graphbench.transfer.blend.views.labels.NeighbourLabels
  collective:
    _target_: graphbench.transfer.blend.views.collective.Collective
  encoder:
    _target_: graphbench.transfer.blend.views.encoder.FrozenEncoder
  source:
    _target_: graphbench.transfer.blend.views.source.SourcePredictions
    rounds: 4  # of self-training
