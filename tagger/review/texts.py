"""The texts under review, among the corpus that they come from."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from tagger.corpus.formats.rows import read_rows
from tagger.corpus.formats.source import InputSource
from tagger.corpus.labels.stored import has_tags
from tagger.corpus.reader import CorpusReader
from tagger.corpus.selection import Selection
from tagger.errors import TaggerError
from tagger.features import all_features, in_usual_order, select_features
from tagger.records import Record, field_key
from tagger.review.coding import Coding, TagCoding
from tagger.review.decisions import Tag, TextKey
from tagger.review.tokens import TokenCoding
from tagger.studies.rates.token_sample import CHECKED
from tagger.support.progress import note

_MAX_UNNAMED_BYTES = 200_000_000


@dataclass(frozen=True)
class Texts:
    """A text's index is its place in `records`, and `corpus[positions[index]]` is the same text."""

    records: Sequence[Record]
    corpus: Sequence[Record]
    positions: Sequence[int]
    coding: Coding
    # The tagged file, unless there is only a sample; and the sample, if there is one.
    tagged: Path | None
    sample: Path | None
    features: tuple[str, ...] = ()
    # The file that the command was given, and the options that it was read with.
    named: Path = Path()
    flags: Sequence[str] = ()
    # The texts that `--where` does not keep. They stay in `records`, so that no text's index or
    # key depends on the condition.
    left_out: frozenset[int] = frozenset()

    def for_features(self, wanted: Iterable[str] | None, reviewed: Collection[str]) -> "Texts":
        """Without `wanted`, they are those `reviewed` before, or else those looked for."""
        looked_for = {name for covers in {r.covers for r in self.records} for name in covers}
        if not self.sample:
            looked_for.update(span.feature for r in self.records for span in r.spans + r.unsure)
        others = [*all_features(), *reviewed] if self.coding.finds_misses else []
        available = in_usual_order({*looked_for, *others})
        features = select_features(wanted, available, "the sample", reviewed or looked_for)
        return replace(self, features=features)

    @cached_property
    def chosen(self) -> list[int]:
        return [index for index in range(len(self.records)) if index not in self.left_out]

    @cached_property
    def keys(self) -> list[TextKey]:
        copies: Counter[tuple[str, str]] = Counter()
        keys = []
        for identity in map(self.coding.identity, self.records):
            keys.append(TextKey(*identity, copies[identity]))
            copies[identity] += 1
        return keys

    @cached_property
    def index_of(self) -> dict[TextKey, int]:
        return {key: index for index, key in enumerate(self.keys)}

    @cached_property
    def has_scores(self) -> bool:
        return any(span.score < 1 for record in self.records for span in record.spans)

    def proposed(self, index: int) -> dict[Tag, float]:
        """The tagger's tags of the features under review, with their scores."""
        record = self.records[index]
        spans = record.spans + record.unsure
        return {Tag.of(span): span.score for span in spans if span.feature in self.features}

    def as_input(self, path: Path) -> list[str]:
        """The words that give a later command this file, to be read as it was here."""
        return [str(path), *(self.flags if path == self.named else ())]

    def in_corpus(self, index: int) -> Record:
        return self.corpus[self.positions[index]]


def read_texts(path: Path, sample: Path | None, selection: Selection) -> Texts:
    """`path` is a tagged file, or a sample or marked texts by themselves. `selection` is for it."""
    selection.refuse_idle_columns()
    reader = CorpusReader(path, selection)
    texts = _read_whole(path, sample, reader)
    matches = enumerate(reader.matches(texts.records.__iter__))
    left_out = frozenset(index for index, (_, is_match) in matches if not is_match)
    return replace(texts, named=path, flags=selection.flags(), left_out=left_out)


def _read_whole(path: Path, sample: Path | None, reader: CorpusReader) -> Texts:
    selection = reader.selection
    columns = _columns(sample, Selection()) if sample else set()
    if not sample and path.is_file():
        with suppress(TaggerError):  # no table, then; the corpus reader will say what it is
            columns = _columns(path, selection)
    text_column = None if sample else selection.text_column
    coding = TokenCoding() if CHECKED in columns else TagCoding(text_column)
    if sample and not _is_sample(columns):
        raise TaggerError(f"{sample}: not a sample; draw one with `rates --sample-to`")
    if _is_sample(columns) and (selection.where or (selection.skip_bad_records and not sample)):
        flag = "--where" if selection.where else "--skip-bad-records"
        raise TaggerError(
            f"{sample or path}: a random sample must be reviewed whole, or it would bias the "
            f"corrected rates, so leave out {flag}; choose the texts when `rates` draws it"
        )
    if not _is_sample(columns) and "marked" not in columns:
        corpus = _read_tagged(reader)
        return Texts(corpus, corpus, range(len(corpus)), coding, path, None)
    reading = Selection() if sample else replace(selection, where=(), metadata=(), interviewer=())
    drawn = coding.read_sample(sample or path, reading)
    alone = Texts(drawn, drawn, range(len(drawn)), coding, None, sample or path)
    if sample:
        return _within(alone, path, _read_tagged(reader))
    return _within_its_source(alone, path) if _is_sample(columns) else replace(alone, sample=None)


def _columns(path: Path, selection: Selection) -> set[str]:
    expected = [selection.text_column or "text", "marked", CHECKED]
    reject = InputSource(path, "", selection).reject
    _, first = next(read_rows(path, expected, selection.format, selection.sheet, reject), (0, {}))
    return set(map(field_key, first))


def _is_sample(columns: set[str]) -> bool:
    return CHECKED in columns or {"stratum", "weight"} <= columns


def _read_tagged(reader: CorpusReader) -> list[Record]:
    path = reader.inputs
    records: list[Record] = []
    for record in reader.unselected():
        if record.answers is not None:
            raise TaggerError(f"{path}: an LLM's answers have no anchor words to review")
        if not has_tags(record.fields):
            cause = "no `spans`; give the file that `aave-tagger tag` wrote"
            raise TaggerError(f"{path}, record {len(records) + 1}: {cause}")
        records.append(record)
    if not records:
        raise TaggerError(f"{path}: the file holds no text")
    return records


def _within(alone: Texts, tagged: Path, corpus: Sequence[Record]) -> Texts:
    """The sample with the scores, times and conversations that the tagged file has for it."""
    records, positions = [], []
    for drawn, position in zip(
        alone.records, alone.coding.find(alone.records, corpus), strict=True
    ):
        if position is None:
            which = drawn.place or repr(drawn.text.strip()[:40])
            raise TaggerError(f"{alone.sample}: its text {which} is not in {tagged}")
        records.append(alone.coding.joined(drawn, corpus[position]))
        positions.append(position)
    return replace(alone, records=records, corpus=corpus, positions=positions, tagged=tagged)


def _within_its_source(alone: Texts, sample: Path) -> Texts:
    """A file beside the sample is its source only if it has every text, tagged the same."""
    for path in sorted(sample.parent.glob("*.jsonl")):
        with suppress(TaggerError, OSError):
            if not path.is_file() or path.stat().st_size > _MAX_UNNAMED_BYTES:
                continue
            columns = _columns(path, Selection())
            if "spans" not in columns or "reviewer" in columns or _is_sample(columns):
                continue
            found = _within(alone, path, _read_tagged(CorpusReader(path, Selection())))
            pairs = ((drawn, found.in_corpus(i)) for i, drawn in enumerate(alone.records))
            if all(alone.coding.is_source(*pair) for pair in pairs):
                note(f"Taking the scores and the conversation from {path}.")
                return found
    return alone
