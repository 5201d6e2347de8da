"""Which features translations use, and how far that is from people's AAE."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml

from tagger.corpus.reader import share_conditions
from tagger.corpus.selection import Selection
from tagger.grammar.words import WORD
from tagger.records import Result, Span, answered_yes
from tagger.studies.benchmark.items import Item, distinct_pairs
from tagger.studies.benchmark.tasks import BenchmarkTask
from tagger.studies.rates.analysis import analyse_rates
from tagger.studies.rates.estimates import PER_100
from tagger.studies.tagged_corpus import Tagging
from tagger.support.progress import progress
from tagger.taggers.protocol import Tagger

HUMAN_RATES = Path(__file__).with_name("human_rates.yaml")

# Instances per 100 words, by feature.
PeoplesRates = Mapping[str, float]


@dataclass(frozen=True)
class Distance:
    per_100_words: PeoplesRates
    # The translations' features per word over people's.
    density_ratio: float | None
    # The share of instances that would have to be another feature for the two mixes to match.
    mix_distance: float | None


@dataclass(frozen=True)
class Added:
    """The features that the rule-based translator says it added, and those found on that word."""

    added: int
    found: int


@dataclass(frozen=True)
class FeatureProfile:
    words: int
    per_100_words: PeoplesRates
    source_per_100_words: PeoplesRates
    people: Mapping[str, Distance]
    added: Mapping[str, Added]


def people_rates(
    human: Sequence[Path], model: str, selection: Selection | None = None
) -> dict[str, PeoplesRates]:
    """Each input's rates, or the shipped ones, which say so beside another tagger's."""
    if human:
        return dict(_human_rates(human, model, selection or Selection()))
    shipped = yaml.safe_load(HUMAN_RATES.read_text(encoding="utf-8"))
    whose = "" if model == "default" else " (by the shipped model)"
    return {f"{name}{whose}": rates for name, rates in shipped.items()}


def _human_rates(
    paths: Sequence[Path], model: str, selection: Selection
) -> Iterator[tuple[str, PeoplesRates]]:
    """From raw or tagged texts, counted as `rates` counts them."""
    taggings = {path: Tagging(model) for path in paths}
    readers = {path: tagging.reader(path, selection) for path, tagging in taggings.items()}
    share_conditions(list(readers.values()))
    names = Counter(path.name for path in readers)
    for path, reader in readers.items():
        found = analyse_rates(taggings[path], reader).overall.features
        rates = {feature: rate.per_100_words or 0.0 for feature, rate in found.items()}
        yield path.name if names[path.name] == 1 else str(path), rates


def tag_items(items: Sequence[Item], task: BenchmarkTask, tagger: Tagger) -> dict[str, Result]:
    texts = list(dict.fromkeys(text for pair in distinct_pairs(items, task) for text in pair))
    return {r.text: r for r in progress(tagger.tag(texts), "Tagging", "texts", total=len(texts))}


def features_in(result: Result) -> list[str]:
    return [span.feature for span in result.spans] + answered_yes(result)


def rates_of(results: Iterable[Result], features: Sequence[str]) -> tuple[int, PeoplesRates]:
    words = 0
    counts: Counter[str] = Counter()
    for result in results:
        words += len(WORD.findall(result.text))
        counts.update(features_in(result))
    return words, {name: PER_100 * counts[name] / words for name in features if words}


def profile(
    items: Sequence[Item],
    task: BenchmarkTask,
    tags: Mapping[str, Result],
    features: Sequence[str],
    people: Mapping[str, PeoplesRates],
) -> FeatureProfile:
    """A passage that several items share counts once."""
    pairs = distinct_pairs(items, task)
    words, rates = rates_of((tags[aae] for _, aae in pairs), features)
    return FeatureProfile(
        words,
        rates,
        rates_of((tags[mae] for mae, _ in pairs), features)[1],
        {name: _distance(rates, theirs) for name, theirs in people.items()},
        _added(items, tags, features),
    )


def _distance(ours: PeoplesRates, theirs: PeoplesRates) -> Distance:
    shared = [name for name in ours if name in theirs]
    own, other = (sum(rates[name] for name in shared) for rates in (ours, theirs))
    mix = None
    if own and other:
        mix = sum(abs(ours[name] / own - theirs[name] / other) for name in shared) / 2
    return Distance({name: theirs[name] for name in shared}, own / other if other else None, mix)


def added_anchors(items: Sequence[Item]) -> list[tuple[str, Span]]:
    """What the rules added, each with its text. A shared passage counts once."""
    pairs = ((i.aae[name], span) for i in items for name, own in i.added.items() for span in own)
    return list(dict.fromkeys(pairs))


def is_found(span: Span, result: Result) -> bool:
    return any((tag.feature, tag.start) == (span.feature, span.start) for tag in result.spans)


def _added(
    items: Sequence[Item], tags: Mapping[str, Result], features: Sequence[str]
) -> dict[str, Added]:
    added = added_anchors(items)
    totals = Counter(span.feature for _, span in added)
    found = Counter(span.feature for text, span in added if is_found(span, tags[text]))
    return {name: Added(totals[name], found[name]) for name in features if totals[name]}
