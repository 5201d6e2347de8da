"""Records chosen by their columns, as `--where` does in every command."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from tagger.corpus.formats.tables import parse_number
from tagger.errors import TaggerError
from tagger.records import Record, field_key, value_key
from tagger.support.progress import warn

# Values by column, or conditions such as `gender=f,m` and `age>=30`.
Where = Mapping[str, object] | Sequence[str] | str

_CONDITION = re.compile(r"([^<>=]+)(<=|>=|<|>|=)(.*)", re.DOTALL)
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_LISTED_VALUES = 20
_LIKE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


@dataclass
class WhereCondition:
    column: str
    sign: str
    # A record may have any one of these.
    values: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.column}{self.sign}{','.join(self.values)}"


def parse_where(where: Where) -> list[WhereCondition]:
    """Several values for one column are alternatives; everything else must hold together."""
    if isinstance(where, Mapping):
        where = [
            f"{column}={value}"
            for column, wanted in where.items()
            for value in (wanted if isinstance(wanted, list | tuple | set) else [wanted])
        ]
    conditions: dict[object, WhereCondition] = {}
    for typed in [where] if isinstance(where, str) else where:
        found = _CONDITION.fullmatch(typed)
        if found is None:
            raise TaggerError(f"--where {typed}: expected COLUMN=VALUE, such as source=tweets")
        column, sign, value = (part.strip() for part in found.groups())
        if sign != "=" and _number(value) is None:
            raise TaggerError(f"--where {typed}: {sign} needs a number")
        key = field_key(column) if sign == "=" else typed
        conditions.setdefault(key, WhereCondition(column, sign)).values.append(value)
    return list(conditions.values())


def is_ambiguous(conditions: Iterable[WhereCondition]) -> bool:
    """`Atlanta, Georgia` is one value where a record has it, and otherwise either of two."""
    return any(", " in value for c in conditions if c.sign == "=" for value in c.values)


def matching(
    records: Iterable[Record],
    conditions: Sequence[WhereCondition],
    name: object,
    again: Callable[[], Iterable[Record]],
) -> Iterator[tuple[Record, bool]]:
    """Each record and whether it matches. If none does, the error lists what there is.

    `again` reads the records afresh, and is called only for ambiguous conditions.
    """
    tests = [_test(condition, again, name) for condition in conditions]
    # Per condition, some values of the records that met those before it.
    met: list[set[str]] = [set() for _ in conditions]
    columns: dict[str, None] = {}
    has_matched = not conditions
    for record in records:
        is_match = True
        for condition, test, values in zip(conditions, tests, met, strict=True):
            value = record.column(condition.column)
            if len(values) < _LISTED_VALUES:
                values.add(value)
            if not (is_match := test(value)):
                break
        if not (has_matched := has_matched or is_match):
            columns.update(dict.fromkeys(record.columns))
        yield record, is_match
    if not has_matched and columns:
        failed, values = [(c, v) for c, v in zip(conditions, met, strict=True) if v][-1]
        _require_column(failed.column, columns, name)
        raise TaggerError(f"{name}: no row has {failed}; found: {', '.join(sorted(values - {''}))}")


def keep_where(records: Sequence[Record], where: Where, name: object) -> list[Record]:
    pairs = matching(records, parse_where(where), name, lambda: records)
    return [record for record, is_match in pairs if is_match]


def column_values(records: Sequence[Record], column: str, name: object) -> list[str]:
    """Values that `--where` takes for the same are all spelt as the first of them is."""
    _require_column(column, dict.fromkeys(key for r in records for key in r.columns), name)
    spellings: dict[str, str] = {}
    values = (record.column(column) for record in records)
    return [spellings.setdefault(match_key(value), value) for value in values]


def match_key(value: str) -> str:
    """A table may have written 21 as `21.0`."""
    key = value_key(value)
    return key[:-2] if key.endswith(".0") and key[:-2].isdigit() else key


def _require_column(column: str, found: Mapping[str, None], name: object) -> None:
    if field_key(column) not in found:
        raise TaggerError(f"{name}: no column {column!r}; found: {', '.join(found)}")


def _number(value: str) -> float | None:
    try:
        return parse_number(value)
    except ValueError:
        return None


def _test(
    condition: WhereCondition, again: Callable[[], Iterable[Record]], name: object
) -> Callable[[str], bool]:
    if condition.sign != "=":
        holds, bound = _ORDERS[condition.sign], parse_number(condition.values[0])

        has_warned = _warn_of_comma(condition.values[0], condition)

        def is_in_range(value: str) -> bool:
            nonlocal has_warned
            has_warned = has_warned or _warn_of_comma(value, condition)
            if (number := _number(value)) is None and value:
                raise TaggerError(f"{name}: --where {condition} needs numbers, but met {value!r}")
            return number is not None and holds(number, bound)

        return is_in_range
    allowed = set()
    for value in condition.values:
        allowed.add(whole := match_key(value))
        if ", " not in value or all(
            match_key(r.column(condition.column)) != whole for r in again()
        ):
            allowed.update(map(match_key, value.split(",")))
    return lambda value: match_key(value) in allowed


def _warn_of_comma(number: str, condition: WhereCondition) -> bool:
    """Whether it had cause to."""
    if is_in_doubt := _LIKE_THOUSANDS.fullmatch(number) is not None:
        warn(
            f"--where {condition}: {number} is read as {parse_number(number):g}, with a decimal "
            "comma. If commas mark thousands, take them out."
        )
    return is_in_doubt
