"""YAML files read into typed settings, with messages that name the key and its line."""

import os
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeVar, get_args

import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    ValidationInfo,
)

from tagger.errors import TaggerError, at_line
from tagger.support.limits import MAX_NESTING, TOO_DEEP
from tagger.support.textfile import YAML_SUFFIXES, read_text

_MAX_CONFIG_BYTES = 1_000_000
_MAX_CONFIG_VALUES = 100_000


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    # What other tools call its keys, for the message about an unknown one.
    other_names: ClassVar[dict[str, str]] = {}


def _beside_config(path: Path, info: ValidationInfo) -> Path:
    expanded = Path(os.path.expandvars(path)).expanduser()
    if "$" in str(expanded):
        raise ValueError(f"an environment variable in {path} is not set")
    context = info.context or {}
    beside = Path(os.path.normpath(context.get("folder", Path()) / expanded))
    # A path on the command line is usually typed from the working folder.
    if path in context.get("overridden", ()) and not beside.exists() and expanded.exists():
        return expanded
    return beside


def _model_beside_config(name: str, info: ValidationInfo) -> str:
    beside = (info.context or {}).get("folder", Path()) / os.path.expandvars(name)
    is_path = name.endswith((*YAML_SUFFIXES, ".csv", ".jsonl")) or "/" in name or os.sep in name
    return os.path.normpath(beside) if is_path and beside.exists() else os.path.expandvars(name)


# A file that a config reads: relative to the config, with $VARIABLES expanded.
InputPath = Annotated[Path, AfterValidator(_beside_config)]
# A name such as `rules` or a hub id, or a path relative to the config or the working folder.
ModelName = Annotated[str, AfterValidator(_model_beside_config)]

# Column names, and the values that a row must have in them.
ColumnValues = dict[str, Annotated[str, BeforeValidator(str)]]

S = TypeVar("S", bound=Settings)


def read_config(path: Path, schema: type[S], overrides: Sequence[str] = ()) -> S:
    """Read `path`; each override is `key=value`, with dots for nested keys and positions."""
    source = read_text(path, _MAX_CONFIG_BYTES)
    try:
        tree = yaml.compose(source, yaml.SafeLoader)
        _check_size(path, tree)
        values = yaml.safe_load(source)
    except RecursionError as error:
        raise at_line(path, 1, f"the YAML is {TOO_DEEP}") from error
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or "it cannot be read"
        raise at_line(path, mark.line + 1 if mark else 1, f"not valid YAML: {problem}") from error
    if not isinstance(values, dict) or not isinstance(tree, yaml.MappingNode):
        raise at_line(path, 1, "expected `key: value` lines")
    _refuse_repeated_keys(path, tree)
    overridden: set[Path] = set()
    for override in overrides:
        overridden.update(map(Path, _strings_in(_apply(override, values))))
    try:
        context = {"folder": path.parent, "overridden": overridden}
        return schema.model_validate(values, context=context)
    except ValidationError as error:
        location, cause = _cause(schema, error)
        if at_fault := _override_at(location, overrides):
            raise TaggerError(f"--set {at_fault}: {cause}") from error
        raise at_line(path, _line_of(tree, location), cause) from error


def settings_of(schema: type[S], values: dict[str, Any]) -> S:
    """From a function's arguments rather than from a file."""
    try:
        return schema.model_validate(values)
    except ValidationError as error:
        raise TaggerError(_cause(schema, error)[1]) from error


def _check_size(path: Path, tree: yaml.Node | None) -> None:
    """Counts what aliases stand for, since a few lines of them can mean a billion values."""
    waiting, values = [(tree, 0)], 0
    while waiting:
        node, depth = waiting.pop()
        values += 1
        if depth > MAX_NESTING:
            raise RecursionError
        if values > _MAX_CONFIG_VALUES:
            raise TaggerError(f"{path}: over the limit of {_MAX_CONFIG_VALUES:,} values")
        if isinstance(node, yaml.MappingNode):
            waiting += [(part, depth + 1) for pair in node.value for part in pair]
        elif isinstance(node, yaml.SequenceNode):
            waiting += [(entry, depth + 1) for entry in node.value]


def _refuse_repeated_keys(path: Path, mapping: yaml.MappingNode) -> None:
    seen = set()
    for key, _ in mapping.value:
        if str(key.value) in seen:
            raise at_line(path, key.start_mark.line + 1, f"the key {key.value!r} is given twice")
        seen.add(str(key.value))


def _apply(override: str, values: Any) -> Any:
    """Returns the value that was set."""
    dotted, equals, text = override.partition("=")
    *parents, last = dotted.split(".")
    try:
        if not equals:
            raise ValueError("expected key=value, such as epochs=2")
        value = yaml.safe_load(text)
        for parent in parents:
            key = _key_in(values, parent)
            values = values[key] if isinstance(values, list) else values.setdefault(key, {})
        values[_key_in(values, last)] = value
    except yaml.YAMLError as error:
        raise TaggerError(f"--set {override}: the value is not valid YAML") from error
    except ValueError as error:
        raise TaggerError(f"--set {override}: {error}") from error
    return value


def _key_in(container: Any, key: str) -> Any:
    if isinstance(container, dict):
        return key
    if not isinstance(container, list):
        raise ValueError(f"{container!r} is a single value with no key {key!r}; set it whole")
    if not (key.isdecimal() and int(key) < len(container)):
        raise ValueError(
            f"{key!r} is not a position in a list of {len(container)} item(s); the first is 0"
        )
    return int(key)


def _strings_in(value: Any) -> Iterator[str]:
    """An alias may make a list hold itself, so each container is visited once."""
    waiting, visited = [value], set()
    while waiting:
        part = waiting.pop()
        if isinstance(part, str):
            yield part
        elif isinstance(part, dict | list) and id(part) not in visited:
            visited.add(id(part))
            waiting += part.values() if isinstance(part, dict) else part


def _override_at(location: Sequence[str | int], overrides: Sequence[str]) -> str | None:
    """The last one that set the value there, or a part of it."""
    for override in reversed(overrides if location else ()):
        keys = override.partition("=")[0].split(".")
        if all(key == str(part) for key, part in zip(keys, location, strict=False)):
            return override
    return None


def _key_hint(schema: type[Settings], location: Sequence[str | int]) -> str:
    *parents, wrong = (part for part in location if isinstance(part, str))
    for parent in parents:
        field = schema.model_fields.get(parent)
        if not (inner := field and _settings_in(field.annotation)):
            return ""
        schema = inner
    names = {name: name for name in schema.model_fields} | schema.other_names
    nearest = get_close_matches(wrong, names, n=1, cutoff=0.7)
    return f". Did you mean {names[nearest[0]]!r}?" if nearest else ""


def _settings_in(annotation: Any) -> type[Settings] | None:
    if isinstance(annotation, type) and issubclass(annotation, Settings):
        return annotation
    return next(filter(None, map(_settings_in, get_args(annotation))), None)


def _cause(schema: type[Settings], error: ValidationError) -> tuple[Sequence[str | int], str]:
    # A misspelt key also makes the right one missing; the misspelling is the cause.
    problem = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
    key = ".".join(str(part) for part in problem["loc"])
    if problem["type"] == "extra_forbidden":
        cause = f"unknown key {key!r}{_key_hint(schema, problem['loc'])}"
    elif problem["type"] == "missing":
        cause = f"the key {key!r} is missing"
    else:
        cause = (f"{key}: " if key else "") + problem["msg"].removeprefix("Value error, ")
    return problem["loc"], cause


def _line_of(node: yaml.Node, location: Sequence[str | int]) -> int:
    line = node.start_mark.line
    for part in location:
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == part:
                    line, node = key.start_mark.line, value
        elif isinstance(node, yaml.SequenceNode) and part in range(len(node.value)):
            node = node.value[int(part)]
            line = node.start_mark.line
    return line + 1
