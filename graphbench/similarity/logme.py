"""LogME (You, Liu, Wang and Long, ICML 2021): how well a Bayesian linear model explains labels."""

import numpy as np

ITERATIONS = 100


def logme(z: np.ndarray, labels: np.ndarray) -> float:
    """The highest log marginal likelihood per row, averaged over the classes' one-hot targets.

    Floats are numbers, or a column a label, in which a gap counts as the mean.
    """
    u, singular, _ = np.linalg.svd(z.astype(float), full_matrices=False)
    if labels.dtype.kind == "f":
        columns = np.ma.masked_invalid(labels.reshape(len(z), -1).astype(float))
        targets = ((columns - columns.mean(0)) / columns.std(0)).filled(0)
        targets = targets[:, targets.any(0)]
    else:
        targets = (labels[:, None] == np.unique(labels)).astype(float)
    spectrum, inside = singular[:, None] ** 2, (u.T @ targets) ** 2
    outside, n = ((targets**2).sum(0) - inside.sum(0)).clip(0), len(z)
    ratio = np.ones(targets.shape[1])  # the weights' precision over the noise's
    for _ in range(ITERATIONS):  # MacKay's fixed point
        shrink = spectrum / (spectrum + ratio)
        weights = (inside * shrink / (spectrum + ratio)).sum(0)
        residual = outside + (inside * (1 - shrink) ** 2).sum(0)
        ratio = (shrink.sum(0) * residual / ((n - shrink.sum(0)) * weights + 1e-30)).clip(
            1e-10, 1e10
        )
    misfit = outside + (inside * ratio / (spectrum + ratio)).sum(0) + 1e-30
    likelihood = (
        -n / 2 * (np.log(2 * np.pi * misfit / n) + 1) - np.log1p(spectrum / ratio).sum(0) / 2
    )
    return float(likelihood.mean() / n)
