"""A group's figures, from its counts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tagger.stats.intervals import Interval
from tagger.studies.rates.differences import Compared
from tagger.studies.rates.estimates import (
    Draws,
    Estimate,
    Resampled,
    corrected_draws,
    corrected_estimate,
    raw_draws,
    raw_estimate,
)
from tagger.studies.rates.shares import MIN_CHECKED, Share, checks_of, share_draws, share_of
from tagger.studies.rates.tally import CheckedTags, Found, Measure, Tally, Total

# Fewer stretches of one speaker's talk than this say too little of how it varies.
_MIN_STRETCHES = 5

_EstimateOf = Callable[[Resampled, Sequence[str], Measure], Estimate]


@dataclass(frozen=True)
class Rate:
    count: float
    sentences: float
    per_10k: float | None
    per_10k_interval: Interval | None
    per_10k_unsure_range: Interval | None
    per_100_words: float | None
    per_100_words_interval: Interval | None


@dataclass(frozen=True)
class FeatureRate(Rate):
    """The tagger's raw figures, and the corrected ones where there is a checked sample."""

    corrected: Rate | None
    checked_tags: int


@dataclass(frozen=True)
class Density:
    """All features together, per word."""

    per_word: float | None
    interval: Interval | None


@dataclass(frozen=True)
class Group:
    """A group of tokens, such as those before an adjective, has shares but no words or rates."""

    group: Mapping[str, str]
    texts: int | None
    sentences: int | None
    words: int | None
    # What the intervals resample, and how many there are.
    unit: str
    units: int
    checked_texts: int
    features: Mapping[str, FeatureRate]
    density: Density
    corrected_density: Density | None
    contexts: Mapping[str, Share] | None


@dataclass(frozen=True)
class Measured:
    """The features that a summary gives."""

    features: Sequence[str]
    # Those that the dialect density counts, those that a sample of texts was checked for, and
    # those whose tokens were counted.
    density: Sequence[str]
    checked: Sequence[str] = ()
    variables: Sequence[str] = ()

    def read_in(self, sums: Resampled) -> list[str]:
        return [name for name in self.features if sums.denominator(name, "instances")[0]]

    def can_correct(self, sums: Resampled, *features: str) -> bool:
        """Not if none of their tags was checked: nothing is then known of the false ones."""
        has_sample = sums.total(Total.CHECKED) >= MIN_CHECKED and sums[Total.WEIGHT][0] > 0
        has_tags = any(sums.total(Found(name, "instances")) for name in features)
        has_checks = any(sums.total(CheckedTags(name)) for name in features)
        return has_sample and {*features} <= {*self.checked} and (has_checks or not has_tags)

    def summarise(self, group: Mapping[str, str], tally: Tally) -> Group:
        sums = Resampled(tally.rows())
        is_of_texts = sums.total(Total.TEXTS) > 0
        texts, sentences, words = (
            sums.total(total) if is_of_texts else None
            for total in (Total.TEXTS, Total.SENTENCES, Total.WORDS)
        )
        is_alone = sums.units == 1 and len(tally.stretches) >= _MIN_STRETCHES
        varying = Resampled(tally.stretches) if is_alone and is_of_texts else sums
        shares = {
            name: share_of(sums, name, has_texts=self.can_correct(sums, name))
            for name in self.variables
        }
        return Group(
            group,
            texts,
            sentences,
            words,
            unit=tally.unit,
            units=tally.units,
            checked_texts=sums.total(Total.CHECKED),
            features={name: self._feature_rate(sums, name) for name in self.read_in(sums)},
            density=_density(raw_estimate(varying, self.density, "instances")),
            corrected_density=_density(corrected_estimate(varying, self.density, "instances"))
            if self.can_correct(sums, *self.density)
            else None,
            contexts={n: s for n, s in shares.items() if s.tokens or is_of_texts} or None,
        )

    def _feature_rate(self, sums: Resampled, name: str) -> FeatureRate:
        is_corrected = self.can_correct(sums, name)
        return FeatureRate(
            **vars(_rate(raw_estimate, sums, name)),
            corrected=_rate(corrected_estimate, sums, name) if is_corrected else None,
            checked_tags=sums.total(CheckedTags(name)) if name in self.checked else 0,
        )

    def figures(self, sums: Resampled) -> dict[Compared, Draws]:
        """All that two groups are compared in."""
        found = dict(self._rate_figures(sums, Compared("density", None, False), self.density))
        for name in self.variables:
            found[Compared("share", name, False)] = share_draws(sums, name)
            if by := checks_of(sums, name, has_texts=self.can_correct(sums, name)):
                found[Compared("share", name, True)] = share_draws(sums, name, by)
        for name in self.read_in(sums):
            found.update(self._rate_figures(sums, Compared("per_100_words", name, False), [name]))
            found.update(self._rate_figures(sums, Compared("per_10k", name, False), [name]))
        return found

    def _rate_figures(
        self, sums: Resampled, raw: Compared, features: Sequence[str]
    ) -> Iterator[tuple[Compared, Draws]]:
        measure: Measure = "sentences" if raw.measure == "per_10k" else "instances"
        yield raw, raw_draws(sums, features, measure)
        if self.can_correct(sums, *features):
            yield raw._replace(corrected=True), corrected_draws(sums, features, measure)


def _rate(estimate: _EstimateOf, sums: Resampled, name: str) -> Rate:
    sentences, instances = estimate(sums, [name], "sentences"), estimate(sums, [name], "instances")
    return Rate(
        instances.count,
        sentences.count,
        sentences.rate,
        sentences.interval,
        sentences.unsure_range,
        instances.rate,
        instances.interval,
    )


def _density(per_100_words: Estimate) -> Density:
    rate, interval = per_100_words.rate, per_100_words.interval
    return Density(rate and rate / 100, interval and (interval[0] / 100, interval[1] / 100))
