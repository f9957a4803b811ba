# The paper's form of DDGK. Its settings are under pretrain=ddgk.
_target_: graphbench.encoders.divergence.Divergence
