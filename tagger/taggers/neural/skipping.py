"""A slow tagger that is spared the texts in which a quick one sees nothing at all."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from tagger.records import Result
from tagger.taggers.protocol import Tagger, chunks_of_text

_CHUNK_CHARACTERS = 600_000


@dataclass(frozen=True)
class Skipping:
    """`quick` has so low a threshold that a text without any of its tags is surely plain.

    That is decided for each of the `groups` of features on its own, so that a feature's tags do
    not depend on which others are wanted.
    """

    quick: Tagger
    slow: Tagger
    groups: Sequence[Sequence[str]]

    @property
    def features(self) -> tuple[str, ...]:
        return self.slow.features

    def tag(self, texts: Iterable[str]) -> Iterator[Result]:
        for chunk in chunks_of_text(texts, _CHUNK_CHARACTERS):
            glances = {result.text: result for result in self.quick.tag(dict.fromkeys(chunk))}
            doubts = {text: self._doubted(glance) for text, glance in glances.items()}
            readings = self.slow.tag(filter(doubts.get, glances))
            done: dict[str, Result] = {}
            for text in chunk:
                if text not in done:
                    reading = next(readings) if doubts[text] else glances[text]
                    done[text] = self._settled(glances[text], reading, doubts[text])
                yield done[text]

    def _doubted(self, glance: Result) -> set[str]:
        found = {span.feature for span in glance.spans}
        return {name for group in self.groups if not found.isdisjoint(group) for name in group}

    def _settled(self, glance: Result, reading: Result, doubted: set[str]) -> Result:
        spans = tuple(span for span in reading.spans if span.feature in doubted)
        scores = {
            name: ((reading if name in doubted else glance).scores or {})[name]
            for name in self.features
        }
        return Result(glance.text, spans, scores=scores)
