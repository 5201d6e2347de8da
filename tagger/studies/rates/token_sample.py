"""The file of a sample of tokens: its columns, its codes and its one reader."""

import hashlib
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tagger.corpus.formats.rows import read_rows
from tagger.corpus.formats.tables import column_key, number_or_nan
from tagger.errors import TaggerError, at_line, choices_hint
from tagger.records import Record, field_key
from tagger.studies.contexts import VARIANTS, Context

FORMAT_VERSION = 1
CHECKED = "checked_variant"
EXCLUDE, UNSURE = "exclude", "unsure"
# The predictors that a sample shows, and that a checker may recode.
RECODABLE = (
    "subtype",
    "subject_type",
    "following_category",
    "copula",
    "polarity",
    "preceding_sound",
    "following_sound",
)
_REQUIRED = ("token", "variable", "variant", CHECKED, "weight")


@dataclass(frozen=True)
class SampledToken:
    key: str
    variable: str
    # As it was found, and as it was checked: one of `codes`, or empty if nobody has yet.
    variant: str
    checked_variant: str
    predictors: Mapping[str, str]
    weight: float
    # The whole row, by `column_key`, and its line in the file.
    fields: Mapping[str, Any]
    line: int


def codes(variable: str) -> tuple[str, ...]:
    """What a checker may give a token of the variable."""
    return (*VARIANTS[variable], EXCLUDE, UNSURE)


def position(text: Record, offset: int) -> int:
    """A place in a text that does not move when a spreadsheet changes its spacing."""
    return len("".join(text.text[:offset].split()))


def token_key(text: Record, context: Context) -> str:
    """The same in every run and from every format, and nothing that a spreadsheet would alter."""
    where = position(text, context.start)
    identity = [text.place, text.speaker, text.text.split(), context.variable, where]
    return "t" + hashlib.blake2b(ascii(identity).encode(), digest_size=6).hexdigest()


def is_token_sample(path: Path) -> bool:
    """As against a sample of texts, or anything else."""
    try:
        _, first = next(read_rows(path, [CHECKED]), (0, {}))
    except TaggerError:
        return False
    return CHECKED in map(column_key, first)


def read_token_sample(
    path: Path, kind: str | None = None, sheet: str | None = None
) -> list[SampledToken]:
    """Checked or not. Rows may have been sorted, and columns moved or added."""
    tokens = list(_tokens(path, kind, sheet))
    if not tokens:
        raise TaggerError(f"{path}: the sample holds no token")
    _require_every_row(path, tokens)
    return tokens


def _tokens(path: Path, kind: str | None, sheet: str | None) -> Iterator[SampledToken]:
    for line, row in read_rows(path, [CHECKED], kind, sheet):
        try:
            yield _token({column_key(name): value for name, value in row.items()}, line)
        except ValueError as error:
            raise at_line(path, line, str(error)) from error


def _code(cell: object) -> str:
    return field_key("" if cell is None else str(cell))


def _one_of(choices: Sequence[str], row: Mapping[str, Any], column: str) -> str:
    if (code := _code(row[column])) not in choices:
        raise ValueError(f"{column} cannot be {row[column]!r}. {choices_hint(code, choices)}")
    return code


def _number(row: Mapping[str, Any], column: str) -> float:
    number = number_or_nan(row[column])
    if not 0 < number < math.inf:
        raise ValueError(f"{column} must be a number above 0, not {row[column]!r}")
    return number


def _token(row: Mapping[str, Any], line: int) -> SampledToken:
    if row.get("token_format") and _number(row, "token_format") > FORMAT_VERSION:
        raise ValueError(f"token format {row['token_format']} needs a newer aave-tagger")
    if lacking := [column for column in _REQUIRED if column not in row]:
        raise ValueError(f"no column {lacking[0]!r}; keep every column of the sample")
    variable = _one_of(list(VARIANTS), row, "variable")
    return SampledToken(
        key=_code(row["token"]),
        variable=variable,
        variant=_one_of(VARIANTS[variable], row, "variant"),
        checked_variant=_code(row[CHECKED]) and _one_of(codes(variable), row, CHECKED),
        predictors={name: _code(row[name]) for name in RECODABLE if name in row},
        weight=_number(row, "weight"),
        fields=row,
        line=line,
    )


def _require_every_row(path: Path, tokens: Sequence[SampledToken]) -> None:
    """Deleting the invalid tokens, in place of excluding them, would hide every such mistake."""
    counts = Counter(token.variable for token in tokens)
    for token in (token for token in tokens if token.fields.get("drawn")):
        try:
            drawn = round(_number(token.fields, "drawn"))
        except ValueError as error:
            raise at_line(path, token.line, str(error)) from error
        if drawn != counts[token.variable]:
            raise TaggerError(
                f"{path}: {drawn:,} tokens of {token.variable} were drawn, but the file has "
                f"{counts[token.variable]:,}. Keep each row once, and code a token that does "
                f"not count as `{EXCLUDE}`"
            )
