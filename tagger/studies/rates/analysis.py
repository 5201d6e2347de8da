"""One pass over a corpus for its rates, its tokens and the samples to check."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, tee

from tagger.corpus.reader import CorpusReader
from tagger.features import usual_features
from tagger.records import Record, field_key
from tagger.studies.contexts import PREDICTORS, VARIANTS, envelope_note, find_contexts
from tagger.studies.rates.cautions import (
    is_picked_for_review,
    warn_of_groups,
    warn_of_picked,
    warn_of_sample,
    warn_of_shares,
)
from tagger.studies.rates.checked import CheckedSample
from tagger.studies.rates.checked_tokens import CheckedTokens, FoundToken, TokenChecks
from tagger.studies.rates.counter import Constraint, RateCounter
from tagger.studies.rates.differences import GroupDifference
from tagger.studies.rates.forecast import Forecast
from tagger.studies.rates.grouping import Grouping
from tagger.studies.rates.rates import Group, Measured
from tagger.studies.rates.sampling import SampleDrawer
from tagger.studies.rates.token_sampling import TokenDrawer
from tagger.studies.tagged_corpus import Tagging
from tagger.support.progress import warn

TokenSink = Callable[[Record, FoundToken], object]


@dataclass(frozen=True)
class Samples:
    """Those that were checked, and those to draw."""

    texts: CheckedSample | None = None
    tokens: CheckedTokens | None = None
    text_drawer: SampleDrawer | None = None
    token_drawer: TokenDrawer | None = None


@dataclass(frozen=True)
class Rates:
    corrected: bool
    overall: Group
    groups: list[Group]
    left_out: Mapping[str, int]
    density_features: Sequence[str]
    differences: Sequence[GroupDifference]
    constraints: Sequence[Constraint]
    checked_tokens: Mapping[str, TokenChecks]
    # Whether every text comes from a transcript.
    is_speech: bool
    forecasts: Sequence[Forecast] = field(default_factory=list)
    methods: str = ""


def grouping_for(by: Sequence[str], reader: CorpusReader) -> Grouping:
    """A corpus's own column, such as `subject`, comes before a token's of the same name."""
    named = [column for column in map(field_key, by) if column in PREDICTORS]
    return Grouping(by, [c for c in named if not (reader.is_repeatable and reader.has_column(c))])


def analyse_rates(
    tagging: Tagging,
    reader: CorpusReader,
    *,
    grouping: Grouping | None = None,
    samples: Samples | None = None,
    tokens: TokenSink | None = None,
) -> Rates:
    """With `tokens`, possible contexts are counted too, and it gets each of them."""
    samples = samples or Samples()
    counter, is_speech, is_picked = RateCounter(grouping, samples.texts), True, False
    texts = tagging.tagged(reader.counted())
    pairs = _with_tokens(texts, tagging, samples, tokens) if tokens else ((t, None) for t in texts)
    for text, found in pairs:
        counter.add(text, found)
        is_speech = is_speech and _is_transcribed(text)
        is_picked = is_picked or is_picked_for_review(text)
        if samples.text_drawer:
            samples.text_drawer.add(text, tagging.asked_among(text.covers))
    if counter.is_empty:
        raise reader.nothing_to_count()
    if is_picked:
        warn_of_picked()
    features = tagging.features()
    measured = Measured(
        features,
        density=usual_features(features) if tagging.wanted is None else features,
        checked=samples.texts.correctable(features) if samples.texts else (),
        # Without the AAE variant's tags, a share would come out as a false zero.
        variables=[name for name in VARIANTS if tokens and name in features],
    )
    if tokens and (lack := envelope_note(features)):
        warn(lack)
    overall, groups = counter.summarise(measured)
    if samples.texts:
        warn_of_sample(samples.texts, overall, measured, counter.sample_coverage(), tagging)
    if samples.tokens:
        samples.tokens.finish(measured.variables)
        warn_of_shares(overall)
    warn_of_groups(overall, groups)
    return Rates(
        any(rate.corrected for rate in overall.features.values()),
        overall,
        groups,
        dict(reader.left_out),
        measured.density,
        counter.differences(measured),
        counter.constraints(measured),
        samples.tokens.checks if samples.tokens else {},
        is_speech,
    )


def _is_transcribed(text: Record) -> bool:
    """It has a time in a recording, or is a speaker's turn in a typed transcript."""
    return bool(text.column("start_time") or (text.speaker and text.column("line")))


def _with_tokens(
    texts: Iterable[Record], tagging: Tagging, samples: Samples, sink: TokenSink
) -> Iterator[tuple[Record, list[FoundToken]]]:
    checked = samples.tokens
    for covers, run in groupby(texts, lambda text: text.covers):
        to_parse, to_pair = tee(run)
        found = find_contexts((t.result for t in to_parse), tagging.asked_among(covers))
        for text, contexts in zip(to_pair, found, strict=True):
            tokens = [checked.take(text, c) if checked else FoundToken(c, c) for c in contexts]
            for token in tokens:
                sink(text, token)
                if samples.token_drawer:
                    samples.token_drawer.add(text, token.found)
            yield text, tokens
