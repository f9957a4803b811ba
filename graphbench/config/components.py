"""The parts of a job, built from its settings."""

from dataclasses import dataclass, fields

from graphbench.config.build import build, build_from_fields, checked, class_of
from graphbench.config.settings import Settings, Spec
from graphbench.encoders import Encoder
from graphbench.errors import GraphbenchError
from graphbench.features import Feature, Inputs
from graphbench.objectives import Objective
from graphbench.objectives.batches import Batching
from graphbench.randomness import Stream
from graphbench.training import Schedule
from graphbench.transfer import Model, Transfer
from graphbench.transfer.blend.view import View

NO_PRETRAINING: Spec = {"_name_": "none", "_target_": None}


@dataclass(frozen=True)
class ModelSettings:
    """The settings that define an encoder and its training: what a checkpoint records."""

    features: dict[str, Spec]
    encoder: Spec
    pretrain: Spec

    @classmethod
    def of(cls, settings: Settings) -> "ModelSettings":
        return cls(settings.features, settings.encoder, settings.pretrain)

    @property
    def pretrains(self) -> bool:
        return self.pretrain.get("_target_", "") is not None

    def specs(self) -> list[Spec]:
        return [*self.features.values(), self.encoder, self.pretrain]

    def inputs(self) -> Inputs:
        return Inputs(
            tuple(build(f"features.{name}", spec, Feature) for name, spec in self.features.items())
        )

    def schedule(self) -> Schedule | None:
        return build_from_fields("pretrain", self.pretrain, Schedule) if self.pretrains else None

    def make_encoder(self, in_width: int) -> Encoder:
        return build("encoder", self.encoder, Encoder, in_width)

    def make_objective(self, encoder: Encoder) -> Objective:
        loop = [each.name for each in (*fields(Schedule), *fields(Batching))]
        spec = {key: value for key, value in self.pretrain.items() if key not in loop}
        objective = class_of("pretrain", spec, Objective)
        own = checked("pretrain", spec, objective, 1, loop)
        if not encoder.trainable and not isinstance(encoder, objective.completes):
            self._require_complete(encoder)
            raise GraphbenchError(
                f"encoder={self.encoder['_name_']} has no weights for "
                f"pretrain={spec['_name_']} to train. Use pretrain=none."
            )
        return objective(encoder, **own)

    def _require_complete(self, encoder: Encoder) -> None:
        if encoder.needs:
            raise GraphbenchError(f"encoder={self.encoder['_name_']} needs {encoder.needs}.")

    def model(self, in_width: int, seed: int) -> Model:
        """Untrained. The encoder comes first, so its weights do not depend on the objective."""
        with Stream(seed, "weights"):
            encoder = self.make_encoder(in_width)
            if not self.pretrains:
                self._require_complete(encoder)
                checked("pretrain", self.pretrain, object)
                return Model(encoder)
            batching = build_from_fields("pretrain", self.pretrain, Batching)
            return Model(encoder, self.make_objective(encoder), batching)

    def checked_model(self) -> Model:
        """A model for inputs of any width, built before there is data.

        Building it checks every setting, and its parts then say what they need and ignore.
        """
        self.inputs()
        self.schedule()
        return self.model(in_width=4, seed=0)


def transfer_of(spec: Spec) -> Transfer:
    if isinstance(views := spec.get("views"), dict):
        spec = spec | {"views": views_of(views)}
    return build("transfer", spec, Transfer)


def views_of(specs: dict[str, Spec | None]) -> dict[str, View]:
    """Those of `transfer.views` that are not null."""
    for name, spec in specs.items():
        if spec is not None and not isinstance(spec, dict):
            raise GraphbenchError(f"transfer.views.{name}={spec}: null leaves a view out.")
    return {k: build(f"transfer.views.{k}", spec, View) for k, spec in specs.items() if spec}
