"""Overrides to Settings, through Hydra but without its global state."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

import yaml
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override, Quote, QuotedString
from hydra.core.utils import setup_globals
from hydra.errors import HydraException, MissingConfigException, OverrideParseException
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from graphbench.config.hydra_internals import config_loader, grid
from graphbench.config.settings import COMMON_KEYS, Settings, flatten, key_of
from graphbench.errors import GraphbenchError, suggest
from graphbench.locations import COMPONENT_GROUPS, CONF

LAUNCHER, LAUNCHER_EXTRAS = "hydra/launcher", {"submitit": "slurm", "ray": "ray"}
NOT_SETTINGS = ("hydra", "published")  # a data set's description is read from its own file


def quoted(text: str | Path) -> str:
    """Any text as the value of an override."""
    return QuotedString(str(text).replace("${", r"\${"), Quote.single).with_quotes()


def as_override(key: str, value: object) -> str:
    """A Python value in Hydra's grammar."""

    def text(each: object) -> str:
        if isinstance(each, list | tuple):
            return f"[{','.join(map(text, each))}]"
        return (
            "null" if each is None else quoted(each) if isinstance(each, str | Path) else str(each)
        )

    return f"{key}={text(value)}"


class UnknownKey(GraphbenchError):
    def __init__(self, message: str, key: str = "") -> None:
        super().__init__(message)
        self.key = key


def require_known_somewhere(jobs: Sequence[tuple[Settings, list[UnknownKey]]]) -> None:
    """A key goes to the jobs whose options have it, but some job must."""
    used = {key for settings, _ in jobs for key in settings.typed}
    for _, lacking in jobs:
        for error in lacking:
            if error.key not in used:
                raise error


class Composer:
    def __init__(self, config_dirs: Sequence[str | Path] = (), config_name: str = "config") -> None:
        setup_globals()
        for config_dir in config_dirs:
            if not Path(config_dir).is_dir():
                raise GraphbenchError(f"--config-dir: there is no folder {config_dir}.")
        self.loader = config_loader(CONF, [Path(each).resolve() for each in config_dirs])
        self.config_name = config_name

    def settings(self, overrides: Sequence[str]) -> Settings:
        config = self.compose(overrides)
        return to_settings(config, config.hydra)

    def settings_where_known(self, overrides: Sequence[str]) -> tuple[Settings, list[UnknownKey]]:
        """For one of several jobs: the keys that its options lack are left out, and returned."""
        lacking: list[UnknownKey] = []
        while True:
            try:
                return self.settings(overrides), lacking
            except UnknownKey as error:
                lacking.append(error)
                overrides = [each for each in overrides if key_of(each) != error.key]

    def compose(self, overrides: Sequence[str], mode: RunMode = RunMode.RUN) -> DictConfig:
        for override in self.parse(overrides):
            if override.is_sweep_override() and mode == RunMode.RUN:
                key, text = str(override.input_line).split("=", 1)
                raise GraphbenchError(
                    f"{key}={text} has several values. Add -m to sweep them, write {key}=[{text}] "
                    f'for a list, or "{key}={quoted(text)}" for text with a comma.'
                )
        with self._plain_errors(overrides):
            return self.loader.load_configuration(self.config_name, list(overrides), mode)

    def expand(self, overrides: Sequence[str]) -> list[list[str]]:
        """The overrides of each job of a sweep."""
        with self._plain_errors(overrides):
            return grid(self.parse(overrides))

    def parse(self, overrides: Sequence[str]) -> list[Override]:
        try:
            return OverridesParser.create(self.loader).parse_overrides(list(overrides))
        except OverrideParseException as error:
            key, equals, text = error.override.partition("=")
            if not equals:
                raise GraphbenchError(
                    f"cannot read '{key}': settings are written key=value."
                ) from error
            raise GraphbenchError(
                f"cannot read the value of {key}. Text with spaces, commas, brackets or accents "
                f'needs two pairs of quotes: "{key}={quoted(text)}"'
            ) from error

    @contextmanager
    def _plain_errors(self, overrides: Sequence[str]) -> Iterator[None]:
        try:
            yield
        except MissingConfigException as error:
            group, _, name = str(error.missing_cfg_file).rpartition("/")
            if extra := LAUNCHER_EXTRAS.get(name.partition("_")[0]) if group == LAUNCHER else None:
                raise GraphbenchError(
                    f'this launcher needs an extra: pip install ".[{extra}]" in the checkout.'
                ) from error
            if not error.options:
                raise GraphbenchError(_first_line(error)) from error
            raise GraphbenchError(
                f"{group}={name}: no such option. {suggest(name, error.options)}"
            ) from error
        except (HydraException, OmegaConfBaseException, yaml.YAMLError, ValueError) as error:
            unknown = re.match(r"Could not override '(.+?)'", str(error))
            if unknown and unknown[1] in map(key_of, overrides):
                raise UnknownKey(self._unknown_key(unknown[1], overrides), unknown[1]) from error
            cause = f" {_first_line(error.__cause__)}" if error.__cause__ else ""
            raise GraphbenchError(" ".join(f"{error}{cause}".split())) from error

    def _unknown_key(self, key: str, overrides: Sequence[str]) -> str:
        groups = self.loader.list_groups("")
        choices = [each for each in overrides if key_of(each) in groups and key_of(each) != key]
        config = self.loader.load_configuration(self.config_name, choices, RunMode.MULTIRUN)
        known = [name for name, _ in flatten(_without_hydra(config, resolve=False))]
        group = key.split(".")[0]
        siblings = [name for name in known if name.startswith(f"{group}.")]
        top_level = [name for name in known if "." not in name] + groups
        option = config.hydra.runtime.choices.get(group)
        owner = f" for {group}={option}" if option and group != key else ""
        candidates = siblings or (known if "." in key else top_level)
        return f"{key}: no such setting{owner}. {suggest(key, candidates)}"


def _first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0]


def _without_hydra(config: DictConfig, resolve: bool) -> dict[str, Any]:
    own = OmegaConf.masked_copy(config, [str(key) for key in config if key not in NOT_SETTINGS])
    return cast(
        dict[str, Any], OmegaConf.to_container(own, resolve=resolve, throw_on_missing=resolve)
    )


def to_settings(config: DictConfig, hydra: Any) -> Settings:
    """`hydra` is Hydra's own node for this config, which knows the chosen options' names."""
    for key in map(key_of, hydra.overrides.task):
        if key.startswith("published."):
            raise GraphbenchError(
                f"{key} is read from the YAML file alone. For a reader's option, write "
                "+data.options.KEY=VALUE."
            )
    sources = hydra.runtime.config_sources
    config_dirs = tuple(s.path for s in sources if s.schema == "file" and Path(s.path) != CONF)
    try:
        tree = _without_hydra(config, resolve=True)
    except OmegaConfBaseException as error:
        raise GraphbenchError(f"{error.full_key}: {_first_line(error)}") from error
    for group in ("command", *COMPONENT_GROUPS):
        if not isinstance(tree.get(group), dict) or not tree[group]:
            raise GraphbenchError(f"{group} must be one of its options; --help lists them.")
        if group != "features":
            tree[group] = {"_name_": hydra.runtime.choices.get(group), **tree[group]}
    tree["features"] = dict(sorted(tree["features"].items()))  # the order typed means nothing
    for name, spec in tree["features"].items():
        if not isinstance(spec, dict):
            first = next(iter(tree["features"]))
            raise GraphbenchError(
                f"features.{name}: no such setting. Name the feature: features.{first}.{name}."
            )
    if tree["pretrain"].get("_target_", "") is None:
        # The schedule means nothing here. A key that was added stays, for the check to refuse.
        added = [key_of(each) for each in hydra.overrides.task if each.startswith("+pretrain.")]
        kept = ("_name_", "_target_", *(key.split(".")[1] for key in added))
        tree["pretrain"] = {key: tree["pretrain"][key] for key in kept}

    for key in COMMON_KEYS:
        if key not in tree:
            raise GraphbenchError(f"{key} cannot be deleted. Leave out ~{key}.")
    tree["command"] |= {key: value for key, value in tree.items() if key not in COMMON_KEYS}
    return Settings(
        **{key: tree[key] for key in COMMON_KEYS},
        overrides=tuple(hydra.overrides.task),
        config_dirs=config_dirs,
    )
