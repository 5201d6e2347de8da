"""What is asked about a text, and how the answers are kept in a file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Protocol

from tagger.corpus.labels.reader import read_labels
from tagger.corpus.labels.stored import FORMAT_VERSION, assumed_covers, parse_tags, to_row
from tagger.corpus.selection import Selection
from tagger.errors import TaggerError
from tagger.features import all_features
from tagger.records import Record, Span, field_key
from tagger.review.decisions import ACCEPT, NO_REVIEW, REJECT, UNSURE, Review, Tag
from tagger.support.progress import warn

# The tagger's own fields, and those that would speak for the reviewer.
_NOT_COPIED = ("spans", "marked", "covers", "rejected", "lines", "tagged_by")
# These mean something in a label file, so a corpus's own columns must not take their names.
_RESERVED = ("weight", "stratum", "informal")


class Coding(Protocol):
    """All that differs between checking tags and recoding tokens."""

    @property
    def finds_misses(self) -> bool:
        """Whether the reviewer also reads for what the tagger missed."""

    def describe(self, feature: str) -> dict[str, Any]:
        """Its `title`, and what the page shows beside the text of what counts."""

    def verdicts(self, feature: str) -> Mapping[str, str]:
        """The choices, by their keys on the keyboard."""

    def proposal(self, record: Record) -> str:
        """The verdict that agrees with the tagger."""

    def identity(self, record: Record) -> tuple[str, str]:
        """The same for a text and for the row of its decisions."""

    def given(self, record: Record) -> Review:
        """What a sample's row says was decided before it came to the page."""

    def read(self, path: Path) -> Iterator[tuple[Record, Review]]:
        """A file of decisions, whose rows `row` wrote."""

    def row(self, record: Record, review: Review) -> dict[str, Any]: ...

    def read_sample(self, path: Path, reading: Selection) -> list[Record]: ...

    def find(self, drawn: Sequence[Record], corpus: Sequence[Record]) -> Iterator[int | None]:
        """Where each of a sample's rows is in the corpus."""

    def joined(self, drawn: Record, tagged: Record) -> Record:
        """A sample's row, with what only its tagged text has."""

    def is_source(self, drawn: Record, tagged: Record) -> bool:
        """Whether the row was drawn from this tagging of its text."""


@dataclass(frozen=True)
class TagCoding:
    """Each tag is right or wrong, and the verdicts make a label file."""

    text_column: str | None = None
    finds_misses = True

    def describe(self, feature: str) -> dict[str, Any]:
        return asdict(known) if (known := all_features().get(feature)) else {"title": feature}

    def verdicts(self, feature: str) -> Mapping[str, str]:
        return {"a": ACCEPT, "r": REJECT, "u": UNSURE}

    def proposal(self, record: Record) -> str:
        return ACCEPT

    def identity(self, record: Record) -> tuple[str, str]:
        return record.place, record.text

    def given(self, record: Record) -> Review:
        return NO_REVIEW

    def read(self, path: Path) -> Iterator[tuple[Record, Review]]:
        for label in read_labels(path):
            groups = {REJECT: label.rejected, ACCEPT: label.spans, UNSURE: label.unsure}
            verdicts = {Tag.of(s): verdict for verdict, spans in groups.items() for s in spans}
            yield label, Review(verdicts, label.covers)

    def row(self, record: Record, review: Review) -> dict[str, Any]:
        def spans(verdict: str) -> tuple[Span, ...]:
            return tuple(t.span for t in sorted(review.verdicts) if review.verdicts[t] == verdict)

        label = Record(
            record.text,
            self._own_fields(record),
            spans(ACCEPT),
            spans(UNSURE),
            spans(REJECT),
            covers=review.covers,
        )
        return to_row(label) | {"label_format": FORMAT_VERSION, "checked": int(bool(review.covers))}

    def read_sample(self, path: Path, reading: Selection) -> list[Record]:
        """With the tags and features that its rows state, whether or not they are checked yet."""
        labels = read_labels(path, reading)
        if any(label.answers is not None for label in labels):
            raise TaggerError(f"{path}: answers for whole texts have no anchor words to review")
        if checked := sum(bool(label.column("checked") and label.covers) for label in labels):
            warn(
                f"{path}: {checked:,} rows are marked as checked, but the page asks about them too."
            )
        records = list(map(parse_tags, labels))
        assumed = assumed_covers(records)
        return [replace(record, covers=record.covers or assumed) for record in records]

    def find(self, drawn: Sequence[Record], corpus: Sequence[Record]) -> Iterator[int | None]:
        texts = {record.text for record in drawn}
        found: dict[tuple[str, str], int] = {}
        for position, record in enumerate(corpus):
            if record.text in texts:
                found.setdefault(self.identity(record), position)
                # A spreadsheet may have spoilt a long id, which leaves the text alone to go by.
                found.setdefault(("", record.text), position)
        return map(found.get, map(self.identity, drawn))

    def joined(self, drawn: Record, tagged: Record) -> Record:
        """`rates` will set the verdicts against the tagged file's tags, so those are shown."""
        return replace(drawn, spans=tagged.spans, unsure=())

    def is_source(self, drawn: Record, tagged: Record) -> bool:
        tags = {Tag.of(span) for span in tagged.spans if span.feature in drawn.covers}
        return tags == set(map(Tag.of, drawn.spans))

    def _own_fields(self, record: Record) -> dict[str, Any]:
        dropped = {*_NOT_COPIED, field_key(self.text_column or "text")}
        reserved = () if record.column("stratum") and record.column("weight") else _RESERVED
        fields = {field_key(name): value for name, value in record.fields.items()}
        return {
            f"input_{name}" if name in reserved else name: value
            for name, value in fields.items()
            if name not in dropped
        }
