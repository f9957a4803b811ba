"""Transfer learning on graphs: pretrain, transfer, evaluate."""

__version__ = "0.1.0"
