"""The linear probe, run to convergence on scaled inputs: the default for users' own graphs."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from torch import Tensor

from graphbench.features.columns import usual_scale
from graphbench.graph.rows import compact, to_scipy
from graphbench.ranges import Positive
from graphbench.tasks.probes.base import NEVER, Question
from graphbench.tasks.probes.gradient import LinearProbe


@dataclass(frozen=True, kw_only=True)
class Converged(LinearProbe):
    """Logistic regression with one C. As the head of a network, it is the linear probe."""

    c: Positive

    def predict(self, z: Tensor, questions: Sequence[Question], classes: int) -> list[np.ndarray]:
        x = compact(z.cpu())
        rows = x.numpy() if isinstance(x, Tensor) else to_scipy(x)
        from sklearn import config_context  # slow to import, and `embed` has no use for it

        # The run's limit on threads did not reach the libraries that were loaded just now.
        with threadpool_limits(torch.get_num_threads()), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The number of unique classes")
            with config_context(skip_parameter_validation=True):
                return [self._answer(rows, question, classes) for question in questions]

    def _answer(self, rows: Any, question: Question, classes: int) -> np.ndarray:
        from sklearn.linear_model import LogisticRegression

        known, asked = (rows[part.numpy()] for part in (question.known, question.asked))
        present, labels = np.unique(question.labels.numpy(), return_inverse=True)
        scores = np.full((asked.shape[0], classes), NEVER)
        if len(present) == 1:
            scores[:, present] = 0
            return scores
        shift, scale = usual_scale(known)
        known, asked = ((x - shift if shift.any() else x) / scale for x in (known, asked))
        few_weights = rows.shape[1] * (len(present) if len(present) > 2 else 1) <= 100
        model = LogisticRegression(
            C=self.c, solver="newton-cholesky" if few_weights else "newton-cg", max_iter=200
        )
        scores[:, present] = np.log(model.fit(known, labels).predict_proba(asked) + 1e-300)
        return scores
