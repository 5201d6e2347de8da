"""A sample to check, stratified by the tagger's scores."""

import math
import random
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from tagger.corpus.formats.rows import JSONL_SUFFIXES
from tagger.corpus.labels.marked import mark
from tagger.corpus.labels.stored import to_row
from tagger.features import abbreviate_features, all_features
from tagger.grammar.words import WORD
from tagger.records import Record, Span
from tagger.studies.rates.sample_file import Instructions, write_sample_file
from tagger.studies.tagged_corpus import source_of

_CONFIDENT = 0.8
_SHORT_WORDS = 5
_MIN_PER_STRATUM = 2
# This much of a sample is shared equally among the features, however rare they are.
_EQUAL_SHARE = 1 / 3
# With at least this many texts for each, a feature's confident and doubtful tags are drawn apart.
_TEXTS_PER_FINE_STRATUM = 8
_KEPT_COLUMNS = ("id", "file", "line", "speaker")
_STEPS = (
    "Read each row's `marked` cell for the features below: for those that the tagger missed as "
    "well as for those that it got wrong.",
    "A tag is written {word|feature}, with the feature's name or its code. Write two features on "
    "one word as {word|first,second}, and one that you are unsure of as {word|feature?}.",
    "To remove a tag, leave the word without the braces and the feature. Change none of the words.",
    "When a row is right, set its `checked` cell to 1. Every row must be checked, and none may "
    "be deleted, or the sample is no longer random.",
    "Save the file, and give it to `aave-tagger rates` with --checked.",
)

# How sure the tagger is, and the features that it found.
_TextKind = tuple[str, frozenset[str]]


class SampleDrawer:
    """Keeps a reservoir per kind of text, so the corpus is read once and never held whole."""

    def __init__(self, size: int, seed: int = 1) -> None:
        self._size, self._rng = size, random.Random(seed)
        self._counts: Counter[_TextKind] = Counter()
        self._kept: dict[_TextKind, list[tuple[float, Record]]] = {}

    def add(self, text: Record, features: Collection[str]) -> None:
        """`features` are those that the sample is for. Any other tag is as good as none."""
        words = len(WORD.findall(text.text))
        if not words:
            return
        spans = tuple(span for span in text.spans if span.feature in features)
        if spans:
            level = "confident" if min(span.score for span in spans) >= _CONFIDENT else "doubtful"
        else:
            level = "untagged short" if words <= _SHORT_WORDS else "untagged long"
        cell = level, frozenset(span.feature for span in spans)
        self._counts[cell] += 1
        # The texts with the lowest random keys are a random sample of any union of cells.
        kept = self._kept.setdefault(cell, [])
        kept.append((self._rng.random(), replace(text, spans=spans)))
        if len(kept) > 2 * self._size:
            kept[:] = _lowest(kept, self._size)

    def draw(self) -> list[Record]:
        strata = self._strata()
        sizes = {name: sum(self._counts[cell] for cell in cells) for name, cells in strata.items()}
        tagged = [name for name, cells in strata.items() if cells[0][1]]
        least = dict.fromkeys(strata, min(_MIN_PER_STRATUM, max(1, self._size // len(strata))))
        for name in tagged:
            least[name] = max(least[name], int(_EQUAL_SHARE * self._size / len(tagged)))
        drawn = []
        for name, wanted in _allocate(sizes, least, self._size).items():
            pool = [entry for cell in strata[name] for entry in self._kept[cell]]
            drawn += [
                _to_check(text, name, sizes[name] / wanted) for _, text in _lowest(pool, wanted)
            ]
        self._rng.shuffle(drawn)
        return drawn

    def _strata(self) -> dict[str, list[_TextKind]]:
        """A text with several features goes with the rarest, which needs it most."""
        frequency: Counter[str] = Counter()
        for (_, features), count in self._counts.items():
            frequency.update(dict.fromkeys(features, count))
        # Where there are more features than texts to draw, the rarest have to share a stratum.
        own = dict(frequency.most_common(max(0, self._size - 3)))
        fine: dict[str, list[_TextKind]] = {}
        coarse: dict[str, list[_TextKind]] = {}
        for cell in self._counts:
            rarest = min(sorted(cell[1]), key=frequency.__getitem__, default="")
            fine.setdefault(f"{cell[0]} {rarest}".strip(), []).append(cell)
            name = f"tagged {rarest if rarest in own else 'other'}" if rarest else cell[0]
            coarse.setdefault(name, []).append(cell)
        return fine if self._size >= _TEXTS_PER_FINE_STRATUM * len(fine) else coarse


def _lowest(entries: Sequence[tuple[float, Record]], count: int) -> list[tuple[float, Record]]:
    return sorted(entries, key=lambda entry: entry[0])[:count]


def _allocate(sizes: dict[str, int], least: dict[str, int], total: int) -> dict[str, int]:
    """By the square root of size: small strata get enough, and no weight becomes huge."""
    counts = {name: min(size, least[name]) for name, size in sizes.items()}
    for _ in range(min(total, sum(sizes.values())) - sum(counts.values())):
        open_strata = (name for name in sizes if counts[name] < sizes[name])
        counts[max(open_strata, key=lambda name: math.sqrt(sizes[name]) / counts[name])] += 1
    return counts


def _to_check(text: Record, stratum: str, weight: float) -> Record:
    columns = text.columns
    fields = {key: columns[key] for key in _KEPT_COLUMNS if key in columns}
    fields |= {"drawn_by": source_of(text), "stratum": stratum}
    fields |= {"weight": round(weight, 4), "checked": 0}
    spans = tuple(Span(span.feature, span.start, span.end) for span in text.spans)
    return Record(text.text, fields, spans, weight=weight)


def write_sample(path: Path, items: Sequence[Record], features: Sequence[str]) -> None:
    """`features` are those that were counted, and so those that a checker looks for."""
    covers = frozenset(features)
    rows = []
    for item in items:
        if path.suffix.lower() in JSONL_SUFFIXES:
            rows.append(to_row(replace(item, covers=covers)))
        else:
            names = ",".join(abbreviate_features(covers))
            rows.append({**item.fields, "covers": names, "marked": mark(item.text, item.spans)})
    instructions = Instructions(
        _STEPS,
        [("Feature", "Code", "Definition", "The word to mark"), *map(_described, features)],
        to_edit=("marked", "checked"),
        first=("marked", "checked"),
        choices=lambda _: {"checked": ("0", "1")},
    )
    write_sample_file(path, rows, instructions)


def _described(name: str) -> tuple[str, ...]:
    feature = all_features().get(name)
    return (name, feature.code, feature.definition, feature.anchor) if feature else (name,)
