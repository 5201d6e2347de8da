"""A checked sample of tokens, matched to the tokens of the corpus that it was drawn from."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from tagger.errors import TaggerError, at_line
from tagger.records import Record
from tagger.studies.contexts import VARIANTS, Context
from tagger.studies.rates.checked import SAME_TEXTS
from tagger.studies.rates.token_sample import (
    CHECKED,
    EXCLUDE,
    RECODABLE,
    UNSURE,
    SampledToken,
    read_token_sample,
    token_key,
)
from tagger.studies.tagged_corpus import source_of
from tagger.support.progress import some_of, warn

_CONTEXT_COLUMNS = [column.name for column in fields(Context)]
# Weights that add up to less than this much of the tokens were drawn from a part of them.
_LEAST_COVERAGE = 0.75
# If every token of the sample is counted, its weights add up exactly, apart from rounding.
_LEAST_WHOLE_COVERAGE = 0.995


def is_aae(token: Context) -> bool:
    return token.variant == VARIANTS[token.variable][0]


def token_columns(token: Context) -> dict[str, Any]:
    return {name: getattr(token, name) for name in _CONTEXT_COLUMNS} | {"aae": int(is_aae(token))}


@dataclass(frozen=True, slots=True)
class FoundToken:
    found: Context
    # As it was checked, or else as it was found. None if it was excluded.
    checked: Context | None
    # None unless it is in the sample.
    weight: float | None = None


@dataclass
class TokenChecks:
    """What became of one variable's sampled tokens."""

    checked: int = 0
    excluded: int = 0
    variant_recoded: int = 0
    predictors_recoded: int = 0
    unsure: int = 0


class CheckedTokens:
    def __init__(self, paths: Sequence[Path]) -> None:
        self.checks: dict[str, TokenChecks] = {}
        self._files: dict[str, Path] = {}
        self._waiting: dict[str, list[SampledToken]] = {}
        self._found: Counter[str] = Counter()
        self._weights: dict[str, float] = defaultdict(float)
        self._levels: set[tuple[str, str]] = set()
        self._recodings: set[tuple[str, str]] = set()
        for path in paths:
            self._add(path, read_token_sample(path))

    def _add(self, path: Path, tokens: Sequence[SampledToken]) -> None:
        if unchecked := [token for token in tokens if not token.checked_variant]:
            # The rest would not be a random sample: people check the interesting rows first.
            cause = (
                f"no `{CHECKED}` ({len(unchecked):,} of {len(tokens):,} tokens lack one); "
                "finish them in `review`, or fill in that column"
            )
            raise at_line(path, unchecked[0].line, cause)
        for variable in dict.fromkeys(token.variable for token in tokens):
            if variable in self._files:
                raise TaggerError(
                    f"{path}: {self._files[variable]} holds tokens of {variable} too; "
                    "give one checked sample for each variable"
                )
            self._files[variable] = path
        for token in tokens:
            self._waiting.setdefault(token.key, []).append(token)

    def take(self, text: Record, found: Context) -> FoundToken:
        self._found[found.variable] += 1
        self._levels.update((name, getattr(found, name)) for name in RECODABLE)
        if not (waiting := self._waiting.get(token_key(text, found))):
            return FoundToken(found, found)
        row = waiting.pop()
        self._require_same_tagger(row, text)
        self._weights[found.variable] += row.weight
        return FoundToken(found, self._recoded(found, row), row.weight)

    def _require_same_tagger(self, row: SampledToken, text: Record) -> None:
        """The tokens that only another tagger finds had no chance of being drawn."""
        if (drawn_by := row.fields.get("tagged_by")) and drawn_by != source_of(text):
            raise TaggerError(
                f"{self._files[row.variable]}: these tokens were drawn from the tags of "
                f"{drawn_by}, so they cannot correct those of {source_of(text)}. Use the tagged "
                "file that they came from, or draw a new sample"
            )

    def _recoded(self, found: Context, row: SampledToken) -> Context | None:
        checks = self.checks.setdefault(found.variable, TokenChecks())
        checks.checked += 1
        if row.checked_variant == EXCLUDE:
            checks.excluded += 1
            return None
        changes = {k: v for k, v in row.predictors.items() if v != getattr(found, k)}
        self._recodings.update(changes.items())
        checks.predictors_recoded += bool(changes)
        if row.checked_variant == UNSURE:
            checks.unsure += 1
        elif row.checked_variant != found.variant:
            checks.variant_recoded += 1
            changes["variant"] = row.checked_variant
        return replace(found, **changes)  # type: ignore[arg-type]

    def finish(self, variables: Sequence[str]) -> None:
        """Call after `take`, with the variables that were counted."""
        if not self.checks:
            names = ", ".join(map(str, dict.fromkeys(self._files.values())))
            raise TaggerError(f"{names}: none of its tokens is among those counted")
        left = [row for rows in self._waiting.values() for row in rows if row.variable in variables]
        if left:
            warn(f"{len(left):,} checked token(s) are not among those counted, and are not used.")
        if unknown := sorted(f"{k}={v}" for k, v in self._recodings - self._levels if v):
            warn(f"Tokens were recoded as {some_of(unknown)}, which no token was found with.")
        least = _LEAST_COVERAGE if left else _LEAST_WHOLE_COVERAGE
        for variable, weight in self._weights.items():
            if (coverage := weight / self._found[variable]) < least:
                warn(
                    f"The checked tokens of {variable} stand for {coverage:.0%} of those counted, "
                    f"so the sample was drawn from part of this corpus. {SAME_TEXTS} Otherwise "
                    "the correction assumes the same mistakes throughout."
                )
