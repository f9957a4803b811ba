"""Fine-tuning on the target's task loss, alone (post) or with the objective's added (joint).

The epoch and the encoder's learning rate are chosen on validation data, alike for every method.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Annotated, Literal

from annotated_types import MinLen
from torch import Tensor, nn

from graphbench.encoders import Encoder
from graphbench.encoders.frozen import Frozen
from graphbench.errors import GraphbenchError
from graphbench.features import Inputs
from graphbench.graph.subgraphs import Sampling
from graphbench.randomness import Stream
from graphbench.ranges import Count, CountOrZero, NonNegative, Positive, Rate
from graphbench.tasks import Predictor, Problem, Task
from graphbench.tasks.heads import Dropout, Rescale
from graphbench.tasks.probes import Probe
from graphbench.tasks.probes.gradient import SCHEDULE_KEYS
from graphbench.tasks.trial import Trial, make_head
from graphbench.training.loop import Group, Schedule, train
from graphbench.training.parallel import parallel_map
from graphbench.transfer.base import Transfer
from graphbench.transfer.pretraining import Model

# Given the progress from 0 to 1, a loss to add to this step's.
ExtraLoss = Callable[[float], Tensor]


@dataclass(frozen=True, kw_only=True)
class PostFinetune(Schedule, Transfer):
    control = "scratch"

    epochs: Count
    encoder_lr: Annotated[list[Positive], MinLen(1)]
    warm_up: CountOrZero
    normalise: bool
    head: Literal["probe", "none"]
    head_dropout: Rate
    sampling: Sampling

    def check(self, task: Task, probe: Probe) -> None:
        if not task.has_loss:
            raise GraphbenchError("this task has no loss to fine-tune on. Use transfer=direct.")
        if self.warm_up >= self.epochs:
            raise GraphbenchError(
                f"the encoder would never learn. Lower transfer.warm_up ({self.warm_up}) "
                f"below transfer.epochs ({self.epochs})."
            )
        with Stream(0, "check"):
            probe.head(1, 1)

    def unused(self, task: Task, probe: Probe) -> dict[str, str]:
        unused = {}
        if not task.has_folds:  # whose baseline of counts uses the probe as it is
            reason = "fine-tuning trains the head on the schedule under transfer"
            unused = probe.unused(as_network=True) | {f"probe.{k}": reason for k in SCHEDULE_KEYS}
        if self.head == "none":
            keys = ("transfer.normalise", "transfer.head_dropout")
            unused |= dict.fromkeys(keys, "there is no head")
        return unused

    def fit(self, model: Model, problem: Problem, inputs: Inputs, probe: Probe) -> list[Predictor]:
        # With no weights to move, embedding once serves every split, and only the head learns.
        fixed = None if model.encoder.trainable else Frozen(self.copy_of(model).deployed())

        def best_of_the_rates(index: int) -> Predictor:
            attempts = (
                self.tune(
                    self.copy_of(model), problem, problem.trials(inputs)[index], probe, r, fixed
                )
                for r in self.encoder_lr[: 1 if fixed else None]
            )
            return max(attempts, key=lambda each: max(row["validation"] for row in each.curve))

        indices = range(len(problem.trials(inputs)))
        if fixed:
            return list(map(best_of_the_rates, indices))
        return parallel_map(best_of_the_rates, indices, "splits")

    def tune(
        self,
        model: Model,
        problem: Problem,
        trial: Trial,
        probe: Probe,
        rate: float,
        fixed: Encoder | None = None,
    ) -> Predictor:
        """Trains the model in place, its encoder at `rate` times the head's learning rate."""
        trial.sampling = self.sampling
        encoder = fixed or model.deployed()
        head = self._head(trial, encoder, probe, problem.seed)
        groups = [Group(head), Group(encoder, rate, self.warm_up)]
        extra = None if fixed else self.extra_loss(model, problem, trial.inputs)
        if extra and model.objective:
            groups.append(Group(model.objective, rate, self.warm_up))

        def losses(epoch: int) -> Iterator[Tensor]:
            for loss in trial.losses(encoder, head):
                yield loss + extra(epoch / self.epochs) if extra and epoch >= self.warm_up else loss

        with Stream(problem.seed, "training"):
            curve = train(
                groups,
                losses,
                self,
                name="transfer",
                validate=lambda: trial.validate(encoder, head),
            )
            trial.finish(encoder)
        return replace(trial.predictor(encoder, head), curve=curve)

    def extra_loss(self, model: Model, problem: Problem, inputs: Inputs) -> ExtraLoss | None:
        return None

    def _head(self, trial: Trial, encoder: Encoder, probe: Probe, seed: int) -> nn.Module:
        if self.head == "none" and encoder.trainable:
            if encoder.width != trial.outputs:
                raise GraphbenchError(
                    f"transfer.head=none reads the encoder's output as logits. "
                    f"Set encoder.last_width={trial.outputs}."
                )
            return nn.Identity()
        before = [Rescale(centre=not encoder.trainable)] if self.normalise else []
        return make_head(trial, encoder, probe, seed, *before, Dropout(self.head_dropout))


@dataclass(frozen=True, kw_only=True)
class JointFinetune(PostFinetune):
    weight: NonNegative

    def extra_loss(self, model: Model, problem: Problem, inputs: Inputs) -> ExtraLoss | None:
        """The objective, with its trained parameters, on the target or the source's labels.

        It has a stream of its own.
        """
        encoder, objective = model.encoder, model.objective
        if objective is None:
            return None
        stream = Stream(problem.seed, "sampling")
        if model.source is not None:
            steps = chain.from_iterable(model.supervised_epochs(inputs, problem.graph.device))

            def on_the_source(progress: float) -> Tensor:
                with stream:
                    return self.weight * next(steps)

            return on_the_source
        with stream:
            epochs = model.batches(problem.graph, inputs(problem.graph))
        batches = chain.from_iterable(epochs.epoch() for _ in count())

        def loss(progress: float) -> Tensor:
            with stream:
                objective.after_step(encoder, progress)
                return self.weight * objective.loss(encoder, next(batches))

        return loss
