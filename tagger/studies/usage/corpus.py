"""A tagged corpus held as sentences, which every usage analysis reads."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from tagger.grammar.sentences import sentence_spans
from tagger.grammar.words import WORD, fold
from tagger.records import Record, Span
from tagger.studies.rates.estimates import Resampled
from tagger.studies.rates.tally import Tally, count_text


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    words: tuple[str, ...]
    spans: tuple[Span, ...]
    # The interview, generated text or tweet that it is from.
    document: str


class Corpus:
    def __init__(self, name: str, texts: Iterable[Record]) -> None:
        self.name = name
        self.sentences: list[Sentence] = []
        self.tally = Tally()
        self.has_anchors = True
        # Interviews, and texts such as tweets that are read alone, for the reading sample.
        self.interviews: dict[str, list[str]] = {}
        self.short_texts: list[str] = []
        self._spellings: dict[str, str] = {}
        for number, text in enumerate(texts):
            if WORD.search(text.text):
                self._add(text, number)

    @cached_property
    def sums(self) -> Resampled:
        return Resampled(self.tally.rows())

    @cached_property
    def word_counts(self) -> Counter[str]:
        return Counter(word for sentence in self.sentences for word in sentence.words)

    def _add(self, tagged: Record, number: int) -> None:
        self.tally.add(tagged.unit, count_text(tagged))
        self.has_anchors &= tagged.answers is None
        text, columns = tagged.text, tagged.columns
        is_interview = "lines" in columns or columns.get("kind") == "interviews"
        document = str(columns.get("document") or (is_interview and columns.get("file")) or number)
        if is_interview:
            self.interviews.setdefault(document, []).append(text)
        else:
            self.short_texts.append(text)
        for start, end in sentence_spans(text):
            spans = tuple(
                replace(span, start=span.start - start, end=span.end - start)
                for span in tagged.spans
                if start <= span.start < end
            )
            words = tuple(map(self._folded, WORD.findall(text, start, end)))
            self.sentences.append(Sentence(text[start:end].rstrip(), words, spans, document))

    def _folded(self, word: str) -> str:
        """One string per spelling, which keeps a million words small."""
        if word not in self._spellings:
            self._spellings[word] = fold(word)
        return self._spellings[word]
