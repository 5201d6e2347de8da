"""A sample of variationist tokens under review: each is one place, with a choice of variants."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from tagger.corpus.selection import Selection
from tagger.errors import TaggerError, at_line
from tagger.records import Record, Span
from tagger.review.decisions import NO_REVIEW, Review, Tag
from tagger.studies.contexts import VARIANTS
from tagger.studies.contexts.envelopes import envelopes
from tagger.studies.rates.token_sample import (
    CHECKED,
    EXCLUDE,
    UNSURE,
    SampledToken,
    read_token_sample,
)
from tagger.studies.tagged_corpus import source_of

_MAX_OFFSET = 1_000_000


class TokenCoding:
    """The verdicts fill the sample's own `checked_variant` column."""

    finds_misses = False

    def describe(self, feature: str) -> dict[str, Any]:
        """Not the feature's definition, by which a mainstream variant "does not count"."""
        envelope = envelopes()[feature]
        examples = [f"{text} ({variant})" for variant, text in envelope.examples.items()]
        return asdict(envelope) | {"examples": examples}

    def verdicts(self, feature: str) -> Mapping[str, str]:
        numbered = {str(number): name for number, name in enumerate(VARIANTS[feature], 1)}
        return {"x": EXCLUDE, "u": UNSURE} | numbered

    def proposal(self, record: Record) -> str:
        return record.column("variant")

    def identity(self, record: Record) -> tuple[str, str]:
        return record.column("token"), ""

    def given(self, record: Record) -> Review:
        """Another reviewer's codes are not this one's."""
        return NO_REVIEW if "reviewer" in record.fields else _coded(record)

    def read(self, path: Path) -> Iterator[tuple[Record, Review]]:
        return ((record, _coded(record)) for record in self.read_sample(path, Selection()))

    def row(self, record: Record, review: Review) -> dict[str, Any]:
        return {**record.fields, CHECKED: review.verdict(Tag.of(record.spans[0])) or ""}

    def read_sample(self, path: Path, reading: Selection) -> list[Record]:
        if reading.text_column:
            raise TaggerError(f"{path}: --text-column does not apply to a sample of tokens")
        tokens = read_token_sample(path, reading.format, reading.sheet)
        return [_record(path, token) for token in tokens]

    def find(self, drawn: Sequence[Record], corpus: Sequence[Record]) -> Iterator[int | None]:
        places = defaultdict(list)
        for position, record in enumerate(corpus):
            places[record.place].append(position)
        for token in drawn:
            # A spreadsheet may have spoilt a long id, which leaves the words alone to go by.
            candidates = places[token.place] if token.place else range(len(corpus))
            yield next((p for p in candidates if _is_in(token, corpus[p].text)), None)

    def joined(self, drawn: Record, tagged: Record) -> Record:
        return replace(drawn, text=tagged.text)

    def is_source(self, drawn: Record, tagged: Record) -> bool:
        return drawn.column("tagged_by") in ("", source_of(tagged))


def _coded(record: Record) -> Review:
    code = record.column(CHECKED)
    return Review({Tag.of(record.spans[0]): code} if code else {})


def _record(path: Path, token: SampledToken) -> Record:
    codes = {"token": token.key, "variant": token.variant, CHECKED: token.checked_variant}
    row = Record("", {**token.fields, **codes})
    start, word = row.column("start"), row.column("word")
    if not (start.isdecimal() and int(start) < _MAX_OFFSET and word):
        raise at_line(path, token.line, "a token needs its `word`, and a whole number in `start`")
    span = Span(token.variable, int(start), int(start) + len(word))
    text = str(row.fields.get("text") or "")
    if text[span.start : span.end] != word:
        # A table has only the words round the token. Spaces keep it at its offset.
        left = f"{row.column('left_context')} "[: span.start].rjust(span.start)
        text = f"{left}{word} {row.column('right_context')}"
    return replace(row, text=text, spans=(span,), covers=frozenset([token.variable]))


def _is_in(token: Record, text: str) -> bool:
    (span,) = token.spans
    return (
        text[span.start : span.end] == token.text[span.start : span.end]
        and _letters(text[: span.start]).endswith(_letters(token.text[: span.start]))
        and _letters(text[span.end :]).startswith(_letters(token.text[span.end :]))
    )


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
