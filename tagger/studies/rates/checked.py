"""A checked sample, matched to the corpus that it was drawn from."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from tagger.corpus.data import Data, Inputs
from tagger.corpus.labels.reader import read_labels
from tagger.corpus.labels.stored import is_checked
from tagger.errors import TaggerError, choices_hint
from tagger.features import all_features
from tagger.grammar.sentences import sentence_spans
from tagger.records import Record
from tagger.studies.rates.tally import (
    CheckedTags,
    Correction,
    Counts,
    Found,
    TaggedWeight,
    Total,
    count_spans,
)

SAME_TEXTS = "Give the same files, --interviewer and --where as when you drew it."


def _words(text: str) -> str:
    return " ".join(text.split())


def _place(item: Record) -> str:
    return item.place or repr(item.text[:40])


class CheckedSample:
    def __init__(self, data: Data | Inputs) -> None:
        self.name = Inputs.of(data)
        items = read_labels(self.name)
        if any(item.answers is not None for item in items):
            raise TaggerError(
                f"{self.name}: a checked sample needs anchors, not sentence-level labels"
            )
        try:
            done = list(filter(is_checked, items))
        except ValueError as error:
            raise TaggerError(f"{self.name}: {error}") from error
        # A review that began from no sample holds whichever texts its reviewer came to.
        self.is_drawn = not any("reviewer" in i.fields and "stratum" not in i.fields for i in items)
        if not done or (self.is_drawn and len(done) < len(items)):
            # The rest would not be a random sample: people check the interesting rows first.
            raise TaggerError(
                f"{self.name}: {len(items) - len(done):,} of {len(items):,} rows are not marked as "
                "checked; finish them in `review`, or correct their tags and set `checked` to 1"
            )
        self.size = len(done)
        self.matched: list[Record] = []
        self._waiting: dict[tuple[str, str], list[Record]] = {}
        for item in done:
            self._waiting.setdefault((_words(item.text), item.place), []).append(item)

    def take(self, text: Record) -> Record | None:
        """A corpus text as it was checked, if it was."""
        words = _words(text.text)
        waiting = self._waiting.get((words, text.place)) or self._waiting.get((words, ""))
        if not waiting:
            return None
        item = waiting.pop()
        self.matched.append(item)
        return item

    def correctable(self, counted: Sequence[str]) -> list[str]:
        """Call after `take`: the features that every matched text was checked for."""
        if not self.matched:
            raise TaggerError(f"{self.name}: none of its texts is among those counted")
        self._require_weights()
        self._refuse_unknown(counted)
        return [name for name in counted if all(item.is_read_for(name) for item in self.matched)]

    def _require_weights(self) -> None:
        """Only a simple random sample needs none."""
        lacking = [item for item in self.matched if not item.column("weight")]
        is_stratified = len({item.column("stratum") for item in self.matched}) > 1
        if lacking and (is_stratified or len(lacking) < len(self.matched)):
            raise TaggerError(
                f"{self.name}, {_place(lacking[0])}: no `weight` ({len(lacking):,} of "
                f"{len(self.matched):,} rows lack one). The texts were not all equally likely to "
                "be drawn, so each needs the weight that the sample gave it"
            )

    def _refuse_unknown(self, counted: Sequence[str]) -> None:
        """A mistyped name would pass for the feature's absence."""
        known = list(dict.fromkeys([*counted, *all_features()]))
        for item in self.matched:
            stated = item.covers if item.column("covers") else frozenset()
            for name in sorted(item.mentions - {*known} - stated):
                hint = choices_hint(name, known)
                raise TaggerError(f"{self.name}, {_place(item)}: unknown feature {name!r}. {hint}")


def corrections(item: Record, text: Record, tagged: Counts) -> Counts:
    """The weighted (checked − tagged) of a corpus text."""
    sentences = sentence_spans(item.text)
    low, high = count_spans(sentences, item.spans), count_spans(sentences, item.spans + item.unsure)
    sums: dict[Any, float] = {
        Total.CHECKED: 1,
        Total.CHECKED_SHORT: not tagged[Total.LONGER_TEXTS],
        Total.WEIGHT: item.weight,
        Total.SQUARED_WEIGHT: item.weight**2,
    }
    for key in {*high, *tagged}:
        if not isinstance(key, Found) or not text.is_read_for(key.feature):
            continue
        if key.measure == "texts":
            sums[TaggedWeight(key.feature)] = item.weight
            sums[CheckedTags(key.feature)] = tagged[Found(key.feature, "instances")]
            continue
        # On an unsure word the tagger is neither right nor wrong, so its call stands.
        middle = min(max(tagged[key], low[key]), high[key])
        sums[Correction(key, "middle")] = item.weight * (middle - tagged[key])
        sums[Correction(key, "low")] = item.weight * (low[key] - tagged[key])
        sums[Correction(key, "high")] = item.weight * (high[key] - tagged[key])
        if tagged[key]:
            sums[Correction(key, "tagged")] = sums[Correction(key, "middle")]
    return Counter(sums)
