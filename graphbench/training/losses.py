"""Losses that objectives and tasks share."""

import torch.nn.functional as F
from torch import Tensor


def contrast(positive: Tensor, negative: Tensor) -> Tensor:
    """The mean cross-entropy of the positive logits plus that of the negative ones."""
    return F.softplus(-positive).mean() + F.softplus(negative).mean()
