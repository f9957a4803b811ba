# The probe of BGRL's code: logistic regression on embeddings of length 1.
defaults: [logistic, _self_]

unit_length: true
standardise: false
c: [0.001, 0.004, 0.016, 0.06, 0.25, 1, 4, 16, 64, 256, 1024]
