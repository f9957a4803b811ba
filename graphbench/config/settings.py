"""A job's resolved settings, as plain data."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Annotated, Any, Literal

from annotated_types import Le

from graphbench.locations import COMPONENT_GROUPS
from graphbench.ranges import Count, CountOrZero

# Where a job runs and writes, which has no bearing on what it computes.
PLACEMENT_KEYS = ("out", "store", "workers", "dry_run", "tensorboard")

# One option of a group: its `_name_`, the class in `_target_`, and that class's settings.
Spec = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Settings:
    command: Spec  # with the top-level keys that belong to this command alone
    data: Spec
    features: dict[str, Spec]
    encoder: Spec
    pretrain: Spec
    transfer: Spec
    task: Spec
    probe: Spec
    seed: CountOrZero
    seeds: Annotated[Count, Le(100_000)] | None
    out: str | None
    store: str | None
    controls: bool
    tune: str | list[str]
    corpus: Literal["mixture"] | None
    checkpoint: str | None
    device: Literal["auto", "cpu", "cuda"]
    backend: Literal["auto", "dgl", "torch"]
    workers: Count | None
    threads: Count | None
    dry_run: bool
    tensorboard: bool
    overrides: tuple[str, ...] = field(default=(), compare=False)  # as the user typed them
    config_dirs: tuple[str, ...] = field(default=(), compare=False)  # the user's own

    @property
    def typed(self) -> list[str]:
        return [key_of(override) for override in self.overrides]

    @property
    def tuned_keys(self) -> list[str]:
        return [self.tune] if isinstance(self.tune, str) else self.tune

    def as_config(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in COMMON_KEYS}


# The top-level keys that every command has.
COMMON_KEYS = tuple(each.name for each in fields(Settings) if each.compare)


def flat_groups(config: Mapping[str, Any]) -> dict[str, Any]:
    """Each group's option under the group's name, and its settings under dotted keys."""
    groups = {group: config[group] for group in COMPONENT_GROUPS}
    names = {group: spec.get("_name_") for group, spec in groups.items()}
    return {**names, "features": "+".join(config["features"]), **dict(flatten(groups))}


def flatten(tree: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        elif not str(key).startswith("_"):
            yield f"{prefix}{key}", value


def key_of(override: str) -> str:
    return override.split("=")[0].lstrip("+~")


def within(key: str, prefix: str) -> bool:
    """Whether `key` is `prefix` or under it. A prefix that ends in a dot takes only the latter."""
    return key == prefix or key.startswith(prefix.removesuffix(".") + ".")


def no_effect(settings: Settings, unused: Sequence[Mapping[str, str]]) -> Iterator[str]:
    """A message for each typed key that no job uses. `unused` gives each job's reasons by key."""
    for key in settings.typed:
        reasons = [[why for prefix, why in job.items() if within(key, prefix)] for job in unused]
        if all(reasons):
            yield f"{key} has no effect: {reasons[0][0]}."


def uses_only(user: str, *keys: str) -> dict[str, str]:
    """The job's other keys, each with the reason that it has no effect."""
    of_a_job = (
        *COMPONENT_GROUPS,
        "seed",
        "seeds",
        "controls",
        "tune",
        "corpus",
        "checkpoint",
        "tensorboard",
    )
    return {key: f"{user} does not use it" for key in of_a_job if key not in keys}


EMBEDDING_KEYS = (
    "data",
    "features",
    "encoder",
    "pretrain",
    "transfer",
    "checkpoint",
    "corpus",
    "seed",
)
