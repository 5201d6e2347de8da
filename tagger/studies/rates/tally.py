"""Counts per text, and their sums per speaker."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum, auto
from typing import Literal, NamedTuple

from tagger.grammar.sentences import sentence_spans
from tagger.grammar.words import WORD
from tagger.records import Record, Span, Unit, answered_yes
from tagger.stats.resampling import unit_kind

# What is counted of a feature: its instances, or the sentences or texts that it is in.
Measure = Literal["instances", "sentences", "texts"]
# How unsure words are taken: as the tagger has them, as absent, or as present. `tagged` is the
# first again, on only the texts in which the tagger found the feature.
Bound = Literal["middle", "low", "high", "tagged"]
ShareSource = Literal["aae", "other", "moved", "missed", "retagged"]


class Total(StrEnum):
    TEXTS = auto()
    LONGER_TEXTS = auto()
    SENTENCES = auto()
    WORDS = auto()
    # The rest are of a checked sample.
    CHECKED = auto()
    CHECKED_SHORT = auto()
    WEIGHT = auto()
    SQUARED_WEIGHT = auto()


class Found(NamedTuple):
    feature: str
    measure: Measure


class Read(NamedTuple):
    """Sentences or words of the texts that were read for just these features."""

    features: frozenset[str]
    total: Total


class Correction(NamedTuple):
    """The weighted sum of (checked − tagged)."""

    found: Found
    bound: Bound


class TaggedWeight(NamedTuple):
    """The weight of the checked texts in which the tagger found the feature."""

    feature: str


class CheckedTags(NamedTuple):
    """How many of the tagger's instances of the feature were in checked texts."""

    feature: str
    # Tuples compare by value, and this keeps one kind of key apart from another.
    kind: Literal["checked"] = "checked"


class ShareSum(NamedTuple):
    """What checking says of a variable's tokens: how many were checked, their weight, and the
    weighted change in the number of AAE tokens and of all tokens.

    `aae` and `other` are sampled tokens, by the variant that they were found with. `moved` are
    those that a recoded predictor brought here from another group. `missed` are tokens that
    only a checked text has, and `retagged` the other changes that its tags make.
    """

    variable: str
    source: ShareSource
    part: Literal["checked", "weight", "aae", "tokens"]


class VariantCount(NamedTuple):
    variable: str
    variant: str
    kind: Literal["variant"] = "variant"


Key = Total | Found | Read | Correction | TaggedWeight | CheckedTags | ShareSum | VariantCount
Counts = Counter[Key]

# Texts that stand alone are resampled in this many interleaved blocks, which bounds memory.
_BLOCKS = 500
# One speaker's talk is cut into between half this many stretches and this many.
_STRETCHES = 48


def count_spans(sentences: Sequence[tuple[int, int]], spans: Iterable[Span]) -> Counts:
    counts: Counts = Counter()
    starts = [start for start, _ in sentences]
    seen = set()
    for span in spans:
        place = span.feature, bisect_right(starts, span.start)
        counts[Found(span.feature, "instances")] += 1
        counts[Found(span.feature, "sentences")] += place not in seen
        seen.add(place)
    return counts


def count_text(record: Record) -> Counts:
    """An LLM answers for a whole text, so its yes counts as one instance in one sentence.

    Its unusable reply is not a no: the text then counts as not read for that feature.
    """
    read = record.covers
    if record.answers is not None:
        read = frozenset(filter(record.is_read_for, read))
    sentences = sentence_spans(record.text)
    spans = [span for span in record.spans if span.feature in read]
    counts = count_spans(sentences, spans + [Span(name, 0, 0) for name in answered_yes(record)])
    words = len(WORD.findall(record.text))
    counts[Total.TEXTS], counts[Total.LONGER_TEXTS] = 1, words > 1
    counts[Total.SENTENCES] = counts[Read(read, Total.SENTENCES)] = len(sentences)
    counts[Total.WORDS] = counts[Read(read, Total.WORDS)] = words
    counts.update({Found(span.feature, "texts") for span in spans})
    return counts


class Tally:
    """One group's counts, by what is resampled: speakers, documents or else the texts."""

    def __init__(self) -> None:
        self._by_unit: dict[Unit, Counts] = defaultdict(Counter)
        self._by_block: dict[int, Counts] = defaultdict(Counter)
        self._texts = 0
        # Runs of consecutive texts, while there is one speaker. A topic or a style lasts longer
        # than a text, so single texts would vary too little.
        self.stretches: list[Counts] = []
        self._stretch_texts = 1

    def add(self, unit: Unit | None, counts: Counts) -> None:
        block = self._texts % _BLOCKS
        self._by_unit[unit or Unit("text", str(block))].update(counts)
        if self._is_one_file:
            self._by_block[block].update(counts)
        elif unit and len(self._by_unit) == 1:
            self._add_to_stretch(counts)
        self._texts += 1

    def _add_to_stretch(self, counts: Counts) -> None:
        if self._texts == _STRETCHES * self._stretch_texts:
            for first, second in zip(self.stretches[::2], self.stretches[1::2], strict=True):
                first.update(second)
            self.stretches, self._stretch_texts = self.stretches[::2], 2 * self._stretch_texts
        if self._texts % self._stretch_texts == 0:
            self.stretches.append(Counter())
        self.stretches[-1].update(counts)

    @property
    def _is_one_file(self) -> bool:
        return len(self._by_unit) == 1 and self.unit == "text"

    @property
    def unit(self) -> str:
        return unit_kind(self._by_unit)

    def rows(self) -> list[Counts]:
        return list((self._by_block if self._is_one_file else self._by_unit).values())

    def named_rows(self) -> Mapping[Unit, Counts]:
        """By speaker or document, whom another group may share. Empty where texts stand alone."""
        return {} if self.unit == "text" else self._by_unit

    @property
    def units(self) -> int:
        return self._texts if self.unit == "text" else len(self._by_unit)
