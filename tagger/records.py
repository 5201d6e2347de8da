"""What passes from the readers through the taggers to the reports."""

import html
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

# What makes texts depend on each other, in order of preference.
_UNIT_COLUMNS = ("speaker", "user", "document", "file")
_SPEAKER_COLUMNS = ("speaker", "speaker_id", "speaker_name", "speaker_label")
_INTERVIEWER = re.compile(r"(.*_)?int(_.*|\d*)|interviewer\W*\d*|misc")
_OWN_MAPPINGS = ("answers", "replies", "scores")
_OTHER_ROLES = ("other", "bystander")
# The `role` of what stands above a transcript's first turn.
HEADING = "heading"


@lru_cache(maxsize=4096)
def field_key(name: str) -> str:
    """`Age.Group`, `age group` and `age_group` are one column."""
    return re.sub(r"[\s_.-]+", "_", name.strip().strip('"').lower())


@lru_cache(maxsize=4096)
def value_key(value: str) -> str:
    """A name or value without the case, spacing, accent forms and apostrophes that files vary."""
    return " ".join(unicodedata.normalize("NFKC", value).replace("’", "'").casefold().split())


@lru_cache(maxsize=256)
def speaker_column(columns: tuple[str, ...]) -> str:
    """Which of these says who speaks."""
    by_key = {field_key(name): name for name in columns}
    return next((by_key[key] for key in _SPEAKER_COLUMNS if key in by_key), "speaker")


@dataclass(frozen=True, slots=True)
class Span:
    """One instance of a feature; `text[start:end]` is its anchor word."""

    feature: str
    start: int
    end: int
    score: float = 1.0

    def to_json(self) -> dict[str, Any]:
        return {"feature": self.feature, "start": self.start, "end": self.end, "score": self.score}


@dataclass(frozen=True, slots=True)
class Result:
    """What a tagger says about one text.

    A prompted LLM gives no anchors. It fills `answers` instead: per feature True, False,
    or None where its reply was unusable. `replies` says how each answer came about.

    `scores` gives the whole text a score for each feature, found or not, where the tagger has one:
    an LLM's probability of Yes, or a trained model's highest probability for any word.
    """

    text: str
    spans: tuple[Span, ...] = ()
    answers: Mapping[str, bool | None] | None = None
    replies: Mapping[str, Mapping[str, Any]] | None = None
    scores: Mapping[str, float] | None = field(default=None, compare=False, repr=False)

    def has(self, feature: str) -> bool | None:
        if self.answers is not None:
            return self.answers.get(feature)
        return any(span.feature == feature for span in self.spans)

    def _repr_html_(self) -> str:
        """How a notebook shows it."""
        parts = []
        for words, features in marked_runs(self.text, self.spans):
            shown, names = notebook_text(words), html.escape(", ".join(features))
            parts.append(f"<mark>{shown} <sub>{names}</sub></mark>" if features else shown)
        answered = ", ".join(answered_yes(self))
        return (
            f"<p>{''.join(parts)}{f' <sub>{html.escape(answered)}</sub>' if answered else ''}</p>"
        )


class Unit(NamedTuple):
    """Whose text a record is. Intervals resample these, and folds keep each on one side."""

    kind: str
    name: str


@dataclass(frozen=True, slots=True)
class Record:
    """A text with its columns, and with its tags or labels if it has any.

    `covers` are the features that the whole text was read for: for those, a word without a span
    is a negative. Of any other feature nothing is known beyond the spans and `rejected` words.
    """

    text: str
    # The row as its file has it, which tagged output repeats.
    fields: Mapping[str, Any] = field(default_factory=dict)
    # In labels, a span's score is its training target.
    spans: tuple[Span, ...] = ()
    unsure: tuple[Span, ...] = ()
    rejected: tuple[Span, ...] = ()
    # A yes or no for the whole text, in place of spans; None for an LLM's unusable reply.
    answers: Mapping[str, bool | None] | None = None
    replies: Mapping[str, Mapping[str, Any]] | None = None
    covers: frozenset[str] = frozenset()
    # The id of the model that gave the tags; None for labels, and where a file does not say.
    model: str | None = None
    # How many texts this one stands for in a sample.
    weight: float = 1.0
    # Columns that follow from the speaker and the file, by `field_key`.
    about: Mapping[str, str] = field(default_factory=dict)

    def tagged(self, result: Result, covers: frozenset[str], model: str) -> "Record":
        """With a tagger's result in place of whatever tags or labels it had."""
        return Record(
            self.text,
            self.fields,
            tuple(result.spans),
            answers=result.answers,
            replies=result.replies,
            covers=covers,
            model=model,
            weight=self.weight,
            about=self.about,
        )

    @property
    def result(self) -> Result:
        return Result(self.text, self.spans, self.answers, self.replies)

    def is_read_for(self, feature: str) -> bool:
        if self.answers is not None:
            return self.answers.get(feature) is not None
        return feature in self.covers

    def has(self, feature: str) -> bool | None:
        """None where nobody looked, or where the answer rests on unsure words alone."""
        if self.answers is not None:
            return self.answers.get(feature)
        if any(span.feature == feature for span in self.spans):
            return True
        is_unsure = any(span.feature == feature for span in self.unsure)
        return False if self.is_read_for(feature) and not is_unsure else None

    @property
    def mentions(self) -> set[str]:
        """The features that its spans or answers name."""
        spans = self.spans + self.unsure + self.rejected
        return {span.feature for span in spans} | set(self.answers or ())

    @property
    def columns(self) -> dict[str, Any]:
        """Its own fields and those of its speaker and file, by `field_key`."""
        own = nested_fields(self.fields) | {field_key(k): v for k, v in self.fields.items()}
        if (name := speaker_column(tuple(self.fields))) in self.fields:
            own["speaker"] = self.fields[name]
        return {**self.about, **own} | {
            k: v for k, v in self.about.items() if not _text(own.get(k))
        }

    def column(self, name: str) -> str:
        """A column's value as text, however its name was typed; empty if it has none."""
        key = field_key(name)
        if key in self.fields:
            value = self.fields[key]
        elif key == "speaker":
            value = self.fields.get(speaker_column(tuple(self.fields)))
        else:
            value = next((v for k, v in self.fields.items() if field_key(k) == key), None)
        if value is None and "_" in key:
            value = nested_fields(self.fields, key).get(key)
        return _text(value) or self.about.get(key, "")

    @property
    def speaker(self) -> str:
        return self.column("speaker")

    @property
    def place(self) -> str:
        """Its id. Empty if it has none, or if a spreadsheet has rounded it to `3.9E+17`."""
        place = self.column("id")
        if not place and (line := self.column("line")):
            place = f"{self.column('file')}:{line}"
        return "" if "E+" in place else place

    @property
    def unit(self) -> Unit | None:
        """None for a text that stands alone."""
        if not self.speaker and "interviewee" in self.about:
            return Unit("speaker", value_key(self.about["interviewee"]))
        for kind in _UNIT_COLUMNS:
            if name := self.column(kind):
                return Unit(kind, value_key(name))
        return None

    @property
    def role(self) -> Literal["interviewee", "interviewer"] | None:
        """By a `role` column, else by the speaker's name. Bystanders count as interviewers."""
        stated, speaker = value_key(self.column("role")), value_key(self.speaker)
        if stated == "interviewee":
            return "interviewee"
        if stated in _OTHER_ROLES or any(map(_INTERVIEWER.fullmatch, (stated, speaker))):
            return "interviewer"
        return "interviewee" if speaker else None

    @property
    def is_heading(self) -> bool:
        """A transcript's title or the like, which nobody said."""
        return self.fields.get("role") == HEADING

    def _repr_html_(self) -> str:
        return self.result._repr_html_()


def nested_fields(fields: Mapping[str, Any], towards: str | None = None) -> dict[str, Any]:
    """The fields within fields, by keys such as `meta_source`. A table holds them as JSON.

    With `towards`, only the fields that could hold that key are opened.
    """
    found: dict[str, Any] = {}
    for name, value in fields.items():
        if isinstance(value, str) and not value.startswith('{"'):
            continue
        outer = field_key(name) + "_"
        if name in _OWN_MAPPINGS or (towards and not towards.startswith(outer)):
            continue
        with suppress(ValueError, RecursionError):
            value = json.loads(value) if isinstance(value, str) else value
        if isinstance(value, dict):
            inner = nested_fields(value) | {field_key(str(k)): v for k, v in value.items()}
            found |= {outer + key: entry for key, entry in inner.items()}
    return found


def _text(value: object) -> str:
    """The same for a value from JSON and from a table, which has lost its type."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()


def answered_yes(tagged: Result | Record) -> list[str]:
    """The features that an LLM found; none for a tagger that gives anchors."""
    return [name for name, answer in (tagged.answers or {}).items() if answer]


def feature_counts(tagged: Result | Record, features: Sequence[str]) -> dict[str, int | None]:
    """`n_FEATURE` columns. An LLM's yes counts as one, and its unusable reply as nothing known."""
    if (answers := tagged.answers) is None:
        counts = Counter(span.feature for span in tagged.spans)
        return {f"n_{name}": counts[name] for name in features}
    return {f"n_{n}": None if (yes := answers.get(n)) is None else int(yes) for n in features}


def marked_runs(text: str, spans: Iterable[Span]) -> Iterator[tuple[str, list[str]]]:
    """The whole text in runs, each with the features that it anchors."""
    features: dict[tuple[int, int], list[str]] = {}
    for span in spans:
        features.setdefault((span.start, span.end), []).append(span.feature)
    position = 0
    for (start, end), names in sorted(features.items()):
        yield text[position:start], []
        yield text[start:end], names
        position = end
    yield text[position:], []


def notebook_text(value: object) -> str:
    """As HTML. MathJax would read the text between two dollar signs as a formula."""
    return html.escape(str(value)).replace("$", "<span>$</span>")
