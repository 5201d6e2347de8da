"""What `--by` groups by: a text's columns, stretches of an interview, and a token's predictors."""

import math
import re
from collections.abc import Collection, Sequence

from tagger.corpus.formats.tables import number_or_nan, parse_number
from tagger.corpus.where import match_key
from tagger.errors import TaggerError
from tagger.records import Record, field_key
from tagger.studies.contexts import PREDICTORS, Context

UNKNOWN, NONE = "(unknown)", "(none)"
MINUTES = "minutes"
_STRETCH = re.compile(rf"{MINUTES}\s*[:=](.*)", re.IGNORECASE)

# A value for each column, in the order asked for.
GroupKey = tuple[str, ...]


class Grouping:
    """`of_tokens` are the columns that belong to a token, and not to its text."""

    def __init__(self, by: Sequence[str] = (), of_tokens: Collection[str] = ()) -> None:
        self._minutes = next((_length(column) for column in by if _STRETCH.match(column)), None)
        names = (MINUTES if _STRETCH.match(column) else field_key(column) for column in by)
        self.columns = list(dict.fromkeys(names))
        self.of_tokens = [column for column in self.columns if column in of_tokens]
        self.of_texts = [column for column in self.columns if column not in of_tokens]
        self._spellings: dict[str, str] = {}
        self._starts: dict[str, float] = {}
        self._met: dict[str, None] = {}

    def text_key(self, text: Record) -> GroupKey:
        if any(column not in self._met for column in self.of_texts):
            self._met.update(dict.fromkeys(text.columns))
        return tuple(self._value(text, column) for column in self.of_texts)

    def token_key(self, text_key: GroupKey, token: Context) -> GroupKey:
        of_text = dict(zip(self.of_texts, text_key, strict=True))
        return tuple(of_text.get(c) or getattr(token, c) or NONE for c in self.columns)

    def order(self, key: GroupKey) -> list[tuple[float, str]]:
        """Stretches go by time, and everything else by name."""
        return [(self._starts.get(value, math.inf), value) for value in key]

    def require_columns(self) -> None:
        """Call after reading."""
        if self._minutes and not self._starts:
            raise TaggerError(f"--by {MINUTES}: no text has a start_time")
        for column in (column for column in self.of_texts if column not in self._met):
            found = ", ".join(c for c in self._met if c not in ("text", "spans"))
            raise TaggerError(
                f"--by {column}: no text has this column; found: {found}. It also takes stretches "
                f"of time, as in {MINUTES}:10, and a token's {', '.join(PREDICTORS)}"
            )

    def _value(self, text: Record, column: str) -> str:
        if column == MINUTES and self._minutes:
            return self._stretch(text, self._minutes)
        value = text.column(column) or UNKNOWN
        return self._spellings.setdefault(match_key(value), value)

    def _stretch(self, text: Record, minutes: float) -> str:
        self._met[MINUTES] = None
        if not (stated := text.column("start_time")):
            return UNKNOWN
        try:
            start = math.floor(parse_number(stated) / 60 / minutes) * minutes
        except (ValueError, OverflowError) as error:
            cause = f"start_time must be a number of seconds, not {stated!r}"
            raise TaggerError(f"--by {MINUTES}: {cause}") from error
        # Without its unit, a spreadsheet would take `10-20` for a date.
        name = f"{start:g}–{start + minutes:g} min"
        self._starts[name] = start
        return name


def _length(column: str) -> float:
    minutes = number_or_nan(_STRETCH.sub(r"\1", column))
    if not 0 < minutes < math.inf:
        raise TaggerError(f"--by {column}: expected a length above 0, as in {MINUTES}:10")
    return minutes
