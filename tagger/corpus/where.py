"""Rows chosen by their columns, as `--where` does in every command."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tagger.corpus.metadata import metadata_key
from tagger.errors import TaggerError
from tagger.records import Labelled


def matcher(where: Mapping[str, str]) -> Callable[[Mapping[str, Any]], bool]:
    """A test of a row's fields. Case does not matter, and `a,b` means either."""
    allowed = {
        metadata_key(column): {part.strip().casefold() for part in wanted.split(",")}
        for column, wanted in where.items()
    }

    def matches(fields: Mapping[str, Any]) -> bool:
        return all(_value(fields, key).casefold() in values for key, values in allowed.items())

    return matches


def keep_where(items: Sequence[Labelled], where: Mapping[str, str], name: object) -> list[Labelled]:
    """The matching items. Having none is an error, which lists the values that there are."""
    kept = list(items)
    for column, wanted in where.items():
        values, matches = column_values(kept, column, name), matcher({column: wanted})
        kept = [item for item in kept if matches(item.fields)]
        if not kept:
            found = ", ".join(sorted(set(values) - {""})[:20])
            raise TaggerError(f"{name}: no row has {column}={wanted}; found: {found}")
    return kept


def column_values(items: Sequence[Labelled], column: str, name: object) -> list[str]:
    key = metadata_key(column)
    found = dict.fromkeys(field for item in items for field in item.fields)
    if key not in map(metadata_key, found):
        raise TaggerError(f"{name}: no column {column!r}; found: {', '.join(found)}")
    return [_value(item.fields, key) for item in items]


def _value(fields: Mapping[str, Any], key: str) -> str:
    if key not in fields:
        key = next((name for name in fields if metadata_key(name) == key), key)
    return str(fields.get(key, "")).strip()
