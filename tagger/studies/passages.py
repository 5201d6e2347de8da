"""The passages of a corpus that are densest in features. Only the best so far are held."""

import heapq
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from tagger.corpus.labels.stored import TAG_FIELDS
from tagger.errors import TaggerError
from tagger.grammar.words import WORD, folded_words
from tagger.records import Record, Span

_NAMING_COLUMNS = ("url", "meta.url", "metadata.url", "document", "title")


@dataclass(frozen=True)
class DensePassage:
    """`text` is `start` to `end` of its record's text, and `spans` count from its own start."""

    instances: int
    words: int
    per_100_words: float
    text: str
    spans: tuple[Span, ...]
    start: int
    end: int
    # Its record's number among those that were read, and that record's name and other fields.
    record: int
    document: str
    fields: dict[str, Any]


def densest(
    records: Iterable[tuple[Record, list[Span]]], top: int, size: int
) -> list[DensePassage]:
    """Passages of `size` words are ranked by their instances, and then by their kinds of feature.

    A shorter text is ranked as if it had that length, or "He ain't" would head every list.
    A passage that recurs, as boilerplate does, is listed once.
    """
    best: list[tuple[tuple[int, ...], str, DensePassage]] = []
    listed: set[str] = set()
    for number, (record, spans) in enumerate(records, 1):
        if record.answers is not None:
            raise TaggerError("an LLM gives no anchor words, which passages need")
        if len(spans) < (best[0][2].instances if len(best) == top else 1):
            continue
        for passage in islice(_passages(record, spans, number, size), top):
            kinds = len({span.feature for span in passage.spans})
            rank = passage.instances, kinds, -passage.words, -number, -passage.start
            if (key := folded_words(passage.text)) not in listed:
                listed.add(key)
                heapq.heappush(best, (rank, key, passage))
            if len(best) > top:
                listed.remove(heapq.heappop(best)[1])
    return [passage for *_, passage in sorted(best, reverse=True)]


def _passages(record: Record, spans: list[Span], number: int, size: int) -> Iterator[DensePassage]:
    """The densest first. They do not overlap."""
    words = [word.span() for word in WORD.finditer(record.text)]
    starts = [start for start, _ in words]
    spans = sorted(spans, key=lambda span: span.start)
    places = [max(0, bisect_right(starts, span.start) - 1) for span in spans]
    # Stretches of words that no passage has taken yet, each under its densest run of spans.
    free: list[tuple[int, int, int, int]] = []

    def offer(low: int, high: int) -> None:
        firsts = range(bisect_left(places, low), bisect_left(places, high))
        runs = ((i - bisect_left(places, min(high, places[i] + size)), i) for i in firsts)
        if firsts:
            heapq.heappush(free, (*min(runs), low, high))

    offer(0, len(words))
    names = (record.column(column) for column in _NAMING_COLUMNS)
    document = next(filter(None, names), record.place)
    fields = {k: v for k, v in record.fields.items() if k not in TAG_FIELDS and v != record.text}
    while free:
        minus_count, index, low, high = heapq.heappop(free)
        own = spans[index : index - minus_count]
        spare = size - (places[index - minus_count - 1] + 1 - places[index])
        first = max(low, min(places[index] - spare // 2, high - size))
        last = min(high, first + size)
        start = words[first][0] if first else 0
        end = words[last][0] if last < len(words) else len(record.text)
        text = record.text[start:end].rstrip()
        yield DensePassage(
            len(own),
            last - first,
            100 * len(own) / (last - first),
            text,
            tuple(replace(span, start=span.start - start, end=span.end - start) for span in own),
            start,
            start + len(text),
            number,
            document,
            fields,
        )
        offer(low, first)
        offer(last, high)
