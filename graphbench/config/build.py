"""Specs to objects. Every value is first checked against the constructor's own annotations."""

import importlib
import inspect
import sys
import typing
from collections.abc import Iterable, Mapping
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from graphbench.config.settings import Settings, Spec
from graphbench.errors import GraphbenchError, suggest

T = TypeVar("T")

STRICT = ConfigDict(strict=True, allow_inf_nan=False, arbitrary_types_allowed=True)


def allow_plugins(settings: Settings) -> None:
    """Lets `_target_` name modules in the user's config folders or beside them."""
    for folder in map(Path, settings.config_dirs):
        sys.path.extend(path for path in (str(folder), str(folder.parent)) if path not in sys.path)


def class_of(group: str, spec: Spec, base: type[T]) -> type[T]:
    target = spec.get("_target_")
    where = f"{group}={spec['_name_']}" if "_name_" in spec else group
    if not isinstance(target, str) or "." not in target:
        raise GraphbenchError(f"{where} needs `_target_: module.Class` in its YAML file.")
    module, _, name = target.rpartition(".")
    try:
        found = getattr(importlib.import_module(module), name)
    except (ImportError, AttributeError, SyntaxError) as error:
        raise GraphbenchError(
            f"{where}: cannot import {target} ({error}). "
            "Your own module goes in the --config-dir folder."
        ) from error
    if not (isinstance(found, type) and issubclass(found, base)):
        raise GraphbenchError(f"{where}: {target} must subclass {base.__module__}.{base.__name__}.")
    return found


def build(group: str, spec: Spec, base: type[T], *given: object) -> T:
    """`given` are the constructor's leading arguments, which are not settings."""
    cls = class_of(group, spec, base)
    return cls(*given, **checked(group, spec, cls, len(given)))


def build_from_fields(group: str, spec: Spec, cls: type[T]) -> T:
    """Builds a dataclass from those keys of the spec that are its fields."""
    names = {field.name for field in fields(cls)}  # type: ignore[arg-type]
    return cls(**checked(group, {key: spec[key] for key in spec if key in names}, cls))


def checked(
    group: str, spec: Mapping[str, Any], cls: type, skip: int = 0, also_known: Iterable[str] = ()
) -> dict[str, Any]:
    prefix = f"{group}." if group else ""
    parameters = _parameters(cls, skip)
    values = {key: value for key, value in spec.items() if key not in ("_name_", "_target_")}
    for key in values:
        if key not in parameters:
            known = [prefix + name for name in (*parameters, *also_known)]
            owner = f" for {group}={spec['_name_']}" if group and "_name_" in spec else ""
            raise GraphbenchError(
                f"{prefix}{key}: no such setting{owner}. {suggest(f'{prefix}{key}', known)}"
            )
    for key, (hint, required) in parameters.items():
        if key in values:
            values[key] = _validated(prefix + key, values[key], hint)
        elif required:
            raise GraphbenchError(f"{prefix}{key} is missing. Give it a value in the YAML file.")
    return values


@cache
def _parameters(cls: type, skip: int) -> dict[str, tuple[Any, bool]]:
    """Each setting's type and whether it is required. `**settings` stands for the base class's."""
    found: dict[str, tuple[Any, bool]] = {}
    constructors = [vars(base)["__init__"] for base in cls.__mro__[:-1] if "__init__" in vars(base)]
    for depth, constructor in enumerate(constructors):
        hints = typing.get_type_hints(constructor, include_extras=True)
        parameters = list(inspect.signature(constructor).parameters.values())
        for each in parameters[1 + skip :] if depth == 0 else parameters:
            by_position = each.kind == each.POSITIONAL_OR_KEYWORD and depth == 0
            if each.kind == each.KEYWORD_ONLY or by_position:
                found.setdefault(each.name, (hints.get(each.name, Any), each.default is each.empty))
        if all(each.kind != each.VAR_KEYWORD for each in parameters):
            break
    return found


@cache
def _adapter(hint: Any) -> TypeAdapter[Any]:
    return TypeAdapter(hint, config=STRICT)


def _validated(key: str, value: Any, hint: Any) -> Any:
    try:
        return _adapter(hint).validate_python(value)
    except ValidationError as error:
        problem = error.errors()[0]
        message = problem["msg"].replace("Input should", "should")
        if problem["type"] == "literal_error" and isinstance(value, str):
            options = problem["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
            message = f"no such value. {suggest(value, options)}"
        elif problem["type"] == "string_type" and isinstance(value, int | float):
            message = f"should be text. Quote it: \"{key}='{value}'\""
        shown = "null" if value is None else value
        raise GraphbenchError(f"{key}={shown}: {message}") from error
